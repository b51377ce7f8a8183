"""Sums up the GPU jobs of a workflow: its status, its summary and the pull request's comment."""
