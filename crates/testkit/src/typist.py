"""Runs a program on this Windows console, and types a line at each of its prompts.

Arguments: the line, a file for all that the console showed, and the program with its own.
"""

import ctypes
import msvcrt
import os
import struct
import subprocess
import sys
import time

KERNEL = ctypes.windll.kernel32
COLUMNS, ROWS = 500, 300


def shown(screen: ctypes.c_void_p) -> str:
    """The text up to the cursor."""
    facts, count = ctypes.create_string_buffer(22), ctypes.c_ulong()
    KERNEL.GetConsoleScreenBufferInfo(screen, facts)
    width, _, column, row = struct.unpack_from("4h", facts)
    cells = ctypes.create_unicode_buffer(row * width + column + 1)
    KERNEL.ReadConsoleOutputCharacterW(screen, cells, row * width + column, 0, ctypes.byref(count))
    rows = [cells.value[start : start + width] for start in range(0, row * width + 1, width)]
    return "".join(text.rstrip() + "\n" for text in rows[:-1]) + rows[-1]


def press(keys: ctypes.c_void_p, text: str) -> None:
    """Sends each character as the `INPUT_RECORD` of a key that goes down."""
    records = b"".join(struct.pack("H2xi4HI", 1, 1, 1, 13 * (key == "\r"), 0, ord(key), 0) for key in text)
    KERNEL.WriteConsoleInputW(keys, records, len(text), ctypes.byref(ctypes.c_ulong()))


line, transcript, *words = sys.argv[1:]
descriptors = [os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$")]
keys, screen = (ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)) for descriptor in descriptors)
KERNEL.SetConsoleScreenBufferSize(screen, ROWS << 16 | COLUMNS)
program, answered = subprocess.Popen(words, stdin=descriptors[0]), ""
while program.poll() is None:
    text = shown(screen)
    if text != answered and text.endswith((": ", "? ", "] ")):
        press(keys, line + "\r")
        answered = text
    time.sleep(0.05)
with open(transcript, "w", encoding="utf-8", newline="") as file:
    file.write(shown(screen))
sys.exit(program.returncode)
