"""The pull request's one comment, through the GitHub CLI."""

import json
import subprocess
from typing import Any

MARKER = "<!-- kernelgate -->\n"
AUTHOR = "github-actions[bot]"


def _api(*arguments: str, body: str | None = None) -> Any:
    command = ["gh", "api", *arguments, *(["--input", "-"] if body else [])]
    request = json.dumps({"body": body}).encode() if body else b""
    return json.loads(
        subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True).stdout
    )


def publish(repository: str, pull: int, head: str, text: str, *, clean: bool) -> str:
    """Returns what it did, for the job's log."""
    # As when an older run is started again.
    if _api(f"repos/{repository}/pulls/{pull}")["head"]["sha"] != head:
        return "The pull request has a newer commit, whose run writes the comment."
    comments = f"repos/{repository}/issues/{pull}/comments"
    body = f"{MARKER}{text}\nThis is about commit {head}.\n"
    for page in _api(f"{comments}?per_page=100", "--paginate", "--slurp"):
        for comment in page:
            # Anyone can quote the marker.
            by_us = (comment["user"] or {}).get("login") == AUTHOR
            if by_us and comment["body"].startswith(MARKER.strip()):
                own = f"repos/{repository}/issues/comments/{comment['id']}"
                _api(own, "--method", "PATCH", body=body)
                return "Updated the comment."
    if clean:
        return "A clean run opens no comment."
    _api(comments, "--method", "POST", body=body)
    return "Opened the comment."
