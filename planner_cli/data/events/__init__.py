"""Tables for events: types, venues, quantities, costs, tasks and risks."""
