"""The places where a cast acts."""
