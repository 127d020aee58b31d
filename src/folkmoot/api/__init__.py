"""The public functions, by what they are for.

`jobs` and `projects` serve the two servers. The loose modules are shared, or need no study.
"""
