"""The generated follow graph, set beside a real one."""
