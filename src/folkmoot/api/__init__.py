"""The public functions, and what they share.

Making a study: `studies` and `world_studies`. The first goes through `orders` (the options),
`settling` (the cast) and `revising` (edits), and keeps its records by `inputs` and `settled`.
Questioning one: `lookups`, `questions`, `interviews`, `surveys`, `actions`, `panel_review`.
With no study: `documents`, `forecasts/`, `minds`, `debates`, `panel`, `social`, `stories`,
`modules`, `module_configs`, `reproduction`, `doctor`.
For the servers: `jobs/`, `projects/`, `bridge`, `world_plans`, `module_forms`.
"""
