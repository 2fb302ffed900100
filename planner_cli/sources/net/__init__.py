"""How every outside service is called: deadlines, retries, rate limits and the cache."""
