// The page is whole without this script. It adds the map tiles and marks the stop under way.

const MINUTE = 60_000;

// Tiles are fetched, not linked, because a server may send its refusal as a picture with
// status 200. Unlike a real tile, that picture is marked as not to be cached.
async function loadTile(image) {
  const response = await fetch(`${document.body.dataset.tiles}/${image.dataset.tile}.png`);
  if (!response.ok || response.headers.get("cache-control") === "no-cache") {
    throw new Error(`tile ${image.dataset.tile} was refused`);
  }
  image.setAttribute("href", URL.createObjectURL(await response.blob()));
}

// One tile goes first, so that a server that says no is asked once for each map.
async function loadMap(map) {
  const [first, ...others] = map.querySelectorAll("image:not([href])");
  if (!first) return;
  await loadTile(first);
  await Promise.all(others.map(loadTile));
}

const mapsInView = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (!isIntersecting) continue;
    mapsInView.unobserve(target);
    loadMap(target).catch((error) => console.info(`The map stays a sketch: ${error.message}`));
  }
});

function watchMaps() {
  document.querySelectorAll(".map").forEach((map) => mapsInView.observe(map));
}

function markPresent() {
  for (const stop of document.querySelectorAll(".stop")) {
    const [start, end] = [...stop.querySelectorAll("time")].map((time) => new Date(time.dateTime));
    stop.classList.toggle("now", start <= Date.now() && Date.now() < end);
  }
}

watchMaps();
addEventListener("online", watchMaps);
markPresent();
setInterval(markPresent, MINUTE);
