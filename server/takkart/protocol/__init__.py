"""Everything on the wire, typed once: commands, frames, events, HTTP bodies and error codes."""
