"""A stand-in for `gh api`: one pull request, whose state is the JSON file named in FAKE_GITHUB."""

import argparse
import json
import os
import sys
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["api"])
parser.add_argument("endpoint")
parser.add_argument("--method", default="GET")
parser.add_argument("--input", choices=["-"])
parser.add_argument("--paginate", action="store_true")
parser.add_argument("--slurp", action="store_true")
call = parser.parse_args()

file = Path(os.environ["FAKE_GITHUB"])
state = json.loads(file.read_text())
comments = state["comments"]
body = json.load(sys.stdin)["body"] if call.input else ""
if len(body) > 65536 or (body and state.get("read_only")):
    sys.exit("gh: refused")
match call.method, call.endpoint.removeprefix("repos/owner/project/").split("?")[0].split("/"):
    case "GET", ["pulls", "7"]:
        reply = {"head": {"sha": state["head"]}}
    case "GET", ["issues", "7", "comments"]:
        pages = [comments[i : i + 100] for i in range(0, len(comments) or 1, 100)]
        reply = pages if call.paginate and call.slurp else pages[0]
    case "POST", ["issues", "7", "comments"]:
        reply = {"id": len(comments), "user": {"login": "github-actions[bot]"}, "body": body}
        comments.append(reply)
    case "PATCH", ["issues", "comments", number]:
        reply = comments[int(number)]
        reply["body"] = body
    case _:
        sys.exit("gh: Not Found (HTTP 404)")
file.write_text(json.dumps(state))
print(json.dumps(reply))
