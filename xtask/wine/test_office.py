"""What an office worker does, through snotra.exe. `cargo xtask wine` runs this."""

import unittest
import zipfile

from world import DRIVE, FOLDER, World, boot

setUpModule = boot


def read(path):
    return "read_file", {"path": path}


def write(path, content):
    return "write_file", {"path": path, "content": content}


def edit(path, old, new):
    return "edit_file", {"path": path, "edits": [{"old": old, "new": new}]}


class Office(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.world = World()

    def part(self, path, name):
        with zipfile.ZipFile(self.world.folder / path) as file:
            return file.read(name).decode()

    def assert_undo_and_redo(self, before):
        after = self.world.tree()
        self.world.snotra("undo")
        self.assertEqual(self.world.tree(), before)
        self.world.snotra("redo")
        self.assertEqual(self.world.tree(), after)

    def test_a_text_file_is_edited_and_keeps_its_line_ends(self):
        self.world.put("Notizen/März.txt", "one\r\ntwo\r\n")
        before = self.world.tree()
        results = self.world.turn(read(r"Notizen\März.txt"), edit(FOLDER + r"\NOTIZEN\märz.txt", "two", "three"))
        self.assertEqual(self.world.tree(), {**before, "Notizen/März.txt": b"one\r\nthree\r\n"}, results)
        self.assert_undo_and_redo(before)

    def test_a_letter_and_a_workbook_are_written_searched_and_edited(self):
        results = self.world.turn(
            write("Brief.docx", "# Reminder\n\nSchäfer & Söhne owe 850 € since March."),
            ("edit_sheet", {"path": "Zahlen.xlsx", "cells": {"A1": "Schäfer", "B1": 850, "C1": {"formula": "B1*2"}}}),
        )
        before = self.world.tree()
        self.assertEqual(sorted(before), ["Brief.docx", "Zahlen.xlsx"], results)
        results = self.world.turn(
            ("search", {"pattern": "Schäfer"}),
            read("Brief.docx"),
            edit("Brief.docx", "March", "April"),
            ("edit_sheet", {"path": "Zahlen.xlsx", "cells": {"B1": 900}}),
            read("Zahlen.xlsx"),
        )
        self.assertTrue("Brief.docx" in results[0] and "Zahlen.xlsx" in results[0], results)
        self.assertIn("850 €", results[1])
        self.assertIn("April", self.part("Brief.docx", "word/document.xml"), results)
        self.assertIn("<v>1800</v>", self.part("Zahlen.xlsx", "xl/worksheets/sheet1.xml"), results)
        self.assertIn("1800", results[4])
        self.assert_undo_and_redo(before)

    def test_tidying_is_undone_with_its_new_directories(self):
        for name in ("a.txt", "b.txt", "Alt/c.txt"):
            self.world.put(name, name)
        before = self.world.tree()
        moves = [{"from": "a.txt", "to": r"Ablage\2027\a.txt"}, {"from": "Alt", "to": "Ablage/Alt"}]
        results = self.world.turn(("move_file", {"moves": moves}), write("Neu/Tief/d.txt", "d"), ("list", {}))
        files = sorted(path for path, content in self.world.tree().items() if content)
        self.assertEqual(files, ["Ablage/2027/a.txt", "Ablage/Alt/c.txt", "Neu/Tief/d.txt", "b.txt"], results)
        self.assert_undo_and_redo(before)

    def test_nothing_is_lost_when_the_recycle_bin_fails(self):
        # Wine's always does: it lacks ITransferSource.
        self.world.put("a.txt", "old")
        results = self.world.turn(("delete_file", {"path": "a.txt"}), read("a.txt"), write("a.txt", "new"))
        self.assertIn("Nothing was deleted", results[0])
        self.assertEqual(self.world.tree(), {"a.txt": b"old"}, results)

    def test_deleting_on_a_drive_without_a_recycle_bin_is_undone(self):
        self.world = World(r"D:\Ablage")
        for name in ("a.txt", "b.txt", "Alt/c.txt"):
            self.world.put(name, name)
        before = self.world.tree()
        results = self.world.turn(("delete_file", {"paths": ["a.txt", "Alt"]}))
        self.assertEqual(self.world.tree(), {"b.txt": b"b.txt"}, results)
        self.assert_undo_and_redo(before)

    def test_a_directory_is_copied(self):
        self.world.put("Alt/Tief/c.txt", "c")
        before = self.world.tree()
        results = self.world.turn(("move_file", {"from": "Alt", "to": "Kopie", "copy": True}))
        self.assertEqual(self.world.tree().get("Kopie/Tief/c.txt"), b"c", results)
        # Wine gives a file's last write as its birth, so the copy seems older than the turn, and undo asks.
        self.world.snotra("undo", "--overwrite")
        self.assertEqual(self.world.tree(), before)

    def test_a_block_holds_in_every_spelling(self):
        long = "Personal/" + "/".join(["a-long-name-for-a-directory"] * 10) + "/pay.txt"
        for name in ("Personal/pay.txt", long):
            self.world.put(name, "4711 a month")
        self.world.put(long.replace("Personal", "Offen"), "for all")
        self.world.snotra("block", "add", "--path", "Personal")
        whole = FOLDER + r"\Personal\pay.txt"
        spellings = [r"Personal\pay.txt", "PERSONAL/PAY.TXT", whole, whole.lower(), "\\\\?\\" + whole, whole[2:]]
        spellings += [r"C:Personal\pay.txt", r"Personal.\pay.txt", "Personal/pay.txt::$DATA", long]
        results = self.world.turn(
            *map(read, spellings), ("search", {"pattern": "month"}), read(long.replace("Personal", "Offen"))
        )
        self.assertNotIn("4711", str(results))
        self.assertIn("for all", results[-1])

    def test_a_device_is_no_file(self):
        for result in self.world.turn(write("nul", "x"), write("Alt/NUL.txt", "x")):
            self.assertIn("device", result)
        self.assertEqual(self.world.tree(), {})

    def test_a_cmd_launcher_starts_an_mcp_server(self):
        (DRIVE / "scratch/programs").mkdir()
        (DRIVE / "scratch/programs/launcher.cmd").write_bytes(b'@echo %1> "%~dp0started.txt"\r\n')
        shown = self.world.confirmed("mcp", "add", "notes", "--", "launcher", "this & that")
        self.assertIn("“notes”", shown)
        self.assertTrue((DRIVE / "scratch/programs/started.txt").exists(), shown)
        self.assertEqual((DRIVE / "scratch/programs/started.txt").read_bytes(), b'"this & that"\r\n')

    def test_a_key_may_be_longer_than_the_credential_store_takes(self):
        for length in (640, 641, 3000, 40):
            key = "".join(f"{number:04}" for number in range(length))[:length]
            self.world.snotra("key", "set", "--yes", "openai", typed=key + "\n")
            self.assertIn("openai", self.world.snotra("key", "list"))
            stored = (DRIVE / "scratch/profile/keys.json").read_text()
            self.assertNotIn(key, stored)
        self.world.snotra("key", "remove", "openai")

    def test_the_doctor_points_to_wsl(self):
        with self.world.start("/snotra.exe", "doctor") as doctor:
            self.assertIn("WSL 2", doctor.communicate()[0])


if __name__ == "__main__":
    unittest.main()
