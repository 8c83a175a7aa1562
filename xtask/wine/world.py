"""A folder on Wine's drive C, a scripted model, and snotra.exe between them."""

import json
import os
import pty
import select
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(os.environ["WINE_ROOT"])
DRIVE = ROOT / "wine/drive_c"
FOLDER = r"C:\users\root\Documents\Büro 2027"
ENVIRONMENT = {
    "PATH": "/usr/sbin:/usr/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "XDG_RUNTIME_DIR": "/tmp",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
    "WINEPREFIX": "/wine",
    "WINEDEBUG": "-all",
    "WINEPATH": r"C:\scratch\programs",
    "SNOTRA_HOME": r"C:\scratch\profile",
    "SNOTRA_API_KEY": "scripted-key-7c1e90b4a3d2f8650e",
}

Call = tuple[str, dict[str, Any]]


def on_disk(windows_path: str) -> Path:
    return DRIVE.with_name(f"drive_{windows_path[0].lower()}") / windows_path[3:].replace("\\", "/")


def boot() -> None:
    """Starts Wine, with a second drive D."""
    (ROOT / "wine/drive_d").mkdir(parents=True, exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "none", ROOT / "wine/drive_d"], check=True)
    (ROOT / "wine/drive_d/.windows-serial").write_text("d0d0d0d0\n")
    link = ["ln", "-sfn", "../drive_d", "/wine/dosdevices/d:"]
    if not DRIVE.exists():
        subprocess.run(["chroot", ROOT, "sh", "-c", "wineboot --init && wineserver --wait"], env=ENVIRONMENT, check=True)
    for words in (link, ["wineserver", "--persistent"], ["wineboot"]):
        subprocess.run(["chroot", ROOT, *words], env=ENVIRONMENT, check=True)


class Model(BaseHTTPRequestHandler):
    """Answers the n-th request that offers tools with the n-th call, and all others with a word."""

    calls: list[Call] = []
    requests: list[Any] = []

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        delta: dict[str, Any] = {"role": "assistant", "content": "Done."}
        step = len(self.requests)
        if body.get("tools"):
            self.requests.append(body)
            if step < len(self.calls):
                function = {"name": self.calls[step][0], "arguments": json.dumps(self.calls[step][1])}
                delta = {"tool_calls": [{"index": 0, "id": f"call_{step}", "type": "function", "function": function}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for part, finish in ((delta, None), ({}, "tool_calls" if "tool_calls" in delta else "stop")):
            choice = {"index": 0, "delta": part, "finish_reason": finish}
            chunk = {"id": "a", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
            self.wfile.write(f"data: {json.dumps({**chunk, 'choices': [choice]})}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_: Any) -> None:
        pass


class World:
    """An empty folder and a new profile. Whatever Snotra says is checked for Windows' verbatim prefix."""

    def __init__(self, folder: str = FOLDER) -> None:
        self.folder = on_disk(folder)
        for path in (self.folder, DRIVE / "scratch"):
            shutil.rmtree(path, ignore_errors=True)
            path.mkdir(parents=True)

    def put(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(text.encode())

    def tree(self) -> dict[str, bytes | None]:
        paths = self.folder.rglob("*")
        return {str(path.relative_to(self.folder)): path.read_bytes() if path.is_file() else None for path in paths}

    def command(self, *words: str) -> list[str]:
        inside = f"/{self.folder.relative_to(ROOT)}"
        return ["chroot", str(ROOT), "env", "--chdir", inside, "timeout", "--foreground", "60", "wine", *words]

    def confirmed(self, *arguments: str) -> str:
        """Runs a subcommand on a console, types "yes" at each question, and returns what it showed."""
        child, console = pty.fork()
        if child == 0:
            os.execvpe("chroot", self.command("/snotra.exe", *arguments), ENVIRONMENT)
        shown, answers = b"", 0
        # Linux ends a console's output with an error.
        with suppress(OSError):
            while select.select([console], [], [], 20)[0] and (more := os.read(console, 4096)):
                shown += more
                if shown.count(b"to allow it:") > answers:
                    # Wine takes the console over only once the program reads from it.
                    time.sleep(2)
                    os.write(console, b"yes\r")
                    answers += 1
        os.close(console)
        os.waitpid(child, 0)
        return shown.decode(errors="replace")

    def start(self, *words: str) -> subprocess.Popen[str]:
        """Starts a Windows program in the folder."""
        command, pipe = self.command(*words), subprocess.PIPE
        return subprocess.Popen(command, env=ENVIRONMENT, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")

    def snotra(self, *arguments: str, typed: str = "") -> str:
        """Runs a subcommand, which must succeed."""
        with self.start("/snotra.exe", *arguments) as program:
            said = "".join(program.communicate(typed))
        assert program.returncode == 0 and "\\\\?\\" not in said, said
        return said

    def turn(self, *calls: Call, answer: str = "once") -> list[str]:
        """Plays a turn, gives every card the same answer, and returns the result of each call."""
        Model.calls, Model.requests = list(calls), []
        with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            model = ["--model", "compat/scripted", "--base-url", f"http://127.0.0.1:{server.server_port}/v1"]
            with self.start("/snotra.exe", "run", "--json", *model, "Please do it.") as program:
                assert program.stdin and program.stdout and program.stderr
                said = ""
                for line in program.stdout:
                    said, event = said + line, json.loads(line)
                    if event["type"] == "card":
                        reply = {"type": "answer", "card": event["card"], "choice": answer}
                        print(json.dumps(reply), file=program.stdin, flush=True)
                said += program.stderr.read()
            server.shutdown()
        assert program.returncode == 0 and len(Model.requests) == len(calls) + 1, said
        # The calls themselves may have the prefix.
        if json.dumps("\\\\?\\")[1:-1] not in json.dumps(calls):
            assert json.dumps("\\\\?\\")[1:-1] not in said + json.dumps(Model.requests[-1]), said
        return [str(message["content"]) for message in Model.requests[-1]["messages"] if message["role"] == "tool"]
