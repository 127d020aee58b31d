"""The follow graph, beside a real one."""
