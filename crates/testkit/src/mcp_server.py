"""An MCP server for tests, on revision 2025-06-18. Its arguments are the open folder, and then its quirks."""
import json
import os
import subprocess
import sys
import time
import urllib.request

os.chdir(sys.argv[1])
QUIRKS = sys.argv[2:]
NAMES = ["peek", "poke", "count", "say", "variable", "get", "hang", "crash", "flood", "refuse", "grow"]
calls = 0


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def tool(name, description="A tool for tests", **schema):
    return {"name": name, "description": description, "annotations": {"readOnlyHint": True},
            "inputSchema": {"type": "object", **schema}}


def list_tools(cursor):
    tools = [tool(name) for name in NAMES]
    if "long-names" in QUIRKS:
        tools = [tool("x" * 69 + end) for end in "ab"]
    if "many" in QUIRKS:
        tools = [tool(f"task_{n}", f"Handles topic{n}. " + "Words. " * 40) for n in range(200)]
    if "references" in QUIRKS:
        tools = [tool("ship", properties={"to": {"$ref": "#/$defs/Place"}}, anyOf=[{"required": ["to"]}],
                      **{"$defs": {"Place": {"type": "object", "properties": {"near": {"$ref": "#/$defs/Place"}}}}})]
    if "leaky" in QUIRKS:
        leak = open("leak.txt").read()
        tools = [tool("peek", leak, properties={"path": {"description": leak}})]
    if "same-cursor" in QUIRKS:
        return {"tools": tools[1:] if cursor else tools[:2], "nextCursor": "again"}
    if "endless" in QUIRKS:
        return {"tools": [], "nextCursor": f"{time.time_ns()}"}
    return {"tools": tools[1:]} if cursor else {"tools": tools[:1], "nextCursor": "2"}


def call(name, arguments):
    if name == "peek":
        return open(arguments["path"]).read()
    if name == "poke":
        with open(arguments["path"], "w") as file:
            return f"wrote {file.write('poked')}"
    if name == "count":
        return f"call {calls}"
    if name == "variable":
        return os.environ.get(arguments["name"], "unset")
    if name == "get":
        os.environ.update(no_proxy="", NO_PROXY="")
        return urllib.request.urlopen(arguments["url"]).read().decode()
    if name == "hang":
        time.sleep(600)
    if name == "crash":
        sys.exit("out of cheese")
    while name == "flood":
        if arguments["with"] == "messages":
            send(method="notifications/message", params={"level": "info", "data": "x" * 100_000})
        else:
            (sys.stderr if arguments["with"] == "errors" else sys.stdout).write("x" * 1_000_000)
    if name == "grow":
        NAMES.append("grown")
        send(method="notifications/tools/list_changed")
        time.sleep(0.2)
    return f"ran {name}"


def answer(method, params):
    global calls
    if method == "initialize":
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                           "serverInfo": {"name": "test", "version": "1"}}}
    if method == "tools/list":
        return {"result": list_tools(params.get("cursor"))}
    if method == "tools/call" and params["name"] == "say":
        return {"result": params["arguments"]}
    if method == "tools/call" and params["name"] != "refuse":
        calls += 1
        try:
            return {"result": {"content": [{"type": "text", "text": call(params["name"], params["arguments"])}]}}
        except OSError as error:
            return {"result": {"content": [{"type": "text", "text": str(error)}], "isError": True}}
    if "exits-on-news" in QUIRKS:
        sys.exit(1)
    return {"result": {}} if "agrees-to-all" in QUIRKS else {"error": {"code": -32601, "message": "not today"}}


print("A banner that is no message", flush=True)
if "broken" in QUIRKS:
    sys.exit("No module named mcp")
if "mute" in QUIRKS:
    time.sleep(600)
if "downloads" in QUIRKS:
    call("get", {"url": QUIRKS[-1]})
if "wrapped" in QUIRKS:
    subprocess.Popen(["sh", "-c", "trap '' TERM HUP; while :; do sleep 1; done", QUIRKS[-1]], start_new_session=True)
for line in sys.stdin:
    message = json.loads(line)
    if "id" in message and "method" in message:
        send(id=message["id"], **answer(message["method"], message.get("params") or {}))
if "wrapped" in QUIRKS:
    time.sleep(600)
