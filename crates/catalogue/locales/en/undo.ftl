## Change sets

undo-files = { $count ->
    [one] 1 file
   *[other] { $count } files
}
undo-summary-deleted = { $files } deleted
undo-summary-overwritten = { $files } overwritten
undo-summary-changed = { $files } changed
undo-summary-moved = { $files } moved
undo-summary-created = { $files } created
undo-summary-ignored = { $count ->
    [one] 1 ignored or generated file
   *[other] { $count } ignored or generated files
}{ $deleted ->
    [0] {""}
   *[other] {" "}({ $deleted } deleted)
}
undo-summary-set-aside = { $count ->
    [one] 1 file set aside
   *[other] { $count } files set aside
}
undo-file-overwritten = overwritten
undo-file-changed = changed
undo-file-moved = moved
undo-more-files = … and { $count } more: snotra changes show { $number }
undo-more-diffs = These are the first { $count } files. “snotra changes show” lists all, and “snotra diff --file” shows any one.
undo-progress-reading = Reading the folder
undo-progress-copying = Copying the folder for undo

## On a card

undo-outside = Undo does not cover paths outside the folder, or a move from there.
undo-uncovered = { $count ->
    [one] Undo does not cover 1 file in this folder: it is too large, unreadable or only in the cloud.
   *[other] Undo does not cover { $count } files in this folder: there is no room to copy them, or they are unreadable or only in the cloud.
}
undo-keep-title = { $count ->
    [one] Keep the change to { $path }?
   *[other] Keep the changes to { $count } protected files?
}
undo-keep-explained = This has already happened, and it may have been you. If you deny it, the earlier state comes back and the change is set aside, from where you can restore it.
undo-keep-no-diff = { $path } has changed in a way that cannot be shown as text.
undo-keep-unlisted = { $count } more files are not shown.
undo-set-aside = { $count ->
    [one] The change to { $path } was set aside. You can restore it
   *[other] The changes to { $count } files were set aside. You can restore them
} (in a terminal: snotra redo { $number }).
undo-not-set-aside = { $path } could not be set aside and is still changed. Check it yourself.

## Undo and redo

undo-done = { $count ->
    [0] Nothing of turn { $number } was undone.
    [one] Undid turn { $number }: 1 file restored.
   *[other] Undid turn { $number }: { $count } files restored.
}
redo-done = { $count ->
    [one] Redid turn { $number }: 1 file restored.
   *[other] Redid turn { $number }: { $count } files restored.
}
undo-done-unnumbered = { $count ->
    [0] Nothing was restored.
    [one] 1 file restored.
   *[other] { $count } files restored.
}
undo-conflict-in-use = { $count ->
    [one] { $path } is open in another program, which would write over the restored file. Close it there first.
   *[other] { $path } and other files are open in other programs, which would write over the restored files. Close them there first.
}
undo-conflict-later = { $turns ->
    [one] Turn { $numbers } has
   *[other] Turns { $numbers } have
} since changed { $count ->
    [one] { $path }
   *[other] { $count } of these files
} again. You can undo { $turns ->
    [one] both turns
   *[other] all these turns
} together.
undo-conflict-later-unnumbered = { $count ->
    [one] { $path } has
   *[other] { $count } of these files have
} been changed again since. You can undo { $turns ->
    [one] that later change
   *[other] those later changes
} too.
undo-conflict-edited = { $count ->
    [one] { $path } may hold an edit that is not this turn's.
   *[other] { $count } files may hold edits that are not this turn's.
}
undo-conflict-only-copy = { $count ->
    [one] { $path } may be the only copy of something: nothing proves that it is just this turn's work.
   *[other] { $count } files may be the only copy of something: nothing proves that they are just this turn's work.
}
undo-conflict-reversible = Whatever you choose, you can take it back.
undo-still-open = { $path } is still open in another program. Close it there without saving.
undo-later-too = What { $turns ->
    [one] turn { $numbers }
   *[other] turns { $numbers }
} had changed in these files was undone too.
undo-later-too-unnumbered = { $turns ->
    [one] The later change was
   *[other] The later changes were
} undone too.
undo-risk-title = { $count ->
    [one] Go on, at the risk of losing { $path }?
   *[other] Go on, at the risk of losing { $count } files?
}
undo-risk-room = Make room on the disk that holds { $place } to have more kept.
undo-head-moved = Git's HEAD has moved since this turn began. Commits that are not this turn's stay as they are.
undo-conflict-git = Git's branches or index have changed since this turn. If you overwrite them, later commits stay in git's reflog.
undo-git-stays = Git's branches, stash and index stay as they are.
undo-git-no-commits = Git's branches, stash and index could not be restored: git has thrown away commits that they need. If a later turn did that, undo it first.
undo-summary-git = git's branches or index changed
undo-left-edited = { $path } stays as it is.
undo-left-no-copy = { $path } could not be restored: there is no copy of it for undo. If a file tool deleted it, look in the trash.
undo-left-would-be-lost = { $path } stays as it is: it cannot be copied, so it would be lost.
undo-left-not-empty = The directory { $path } stays: it holds other files.
undo-left-full = { $path } could not be restored: the disk is full. Make room and try again.
undo-left-failed = { $path } could not be restored: { $cause }
undo-left-more = { $count } more were not restored.

## Problems

undo-nothing = There is nothing to undo.
undo-nothing-in-chat = This chat has no changes in place. "snotra changes" lists the turns of the whole folder, and you can name one by its number.
undo-nothing-at = There is no change to { $path } to undo.
redo-nothing = There is nothing to redo.
redo-nothing-at = There is no change to { $path } to redo.
undo-no-changes = There are no changes to show.
undo-no-change-to = There is no change to { $path } to show.
undo-unknown-turn = There is no turn { $turn } that changed files in this folder. "snotra changes" lists them.
undo-not-discarded = Turn { $turn } cannot be discarded while one of its commands runs.
undo-error-full = The disk that holds the undo journal ({ $place }) is full. Nothing changes files until there is room.
undo-error-newer = A newer Snotra has written the undo journal ({ $place }). Update Snotra.
undo-error = The undo journal ({ $place }) cannot be used: { $cause }. If this lasts, move that directory away to start a new one.
undo-history-title = Keep the deletion of git's history in { $path }?
undo-history-explained = The command has deleted this repository's commits, branches and stashes. If you deny it, they come back. If you allow it, undo cannot bring them back.
undo-history-back = The command deleted git's history in { $path }, and Snotra has brought it back.
undo-history-lost = The command has deleted git's history in { $path }. Snotra cannot bring it back, because its profile is on another drive or this one has no hard links.
command-paused-at-change = “{ $title }” is paused just before it changes this file. The file is too large for the journal, or the disk is full.
undo-file-git = branches or index
doctor-pauses = Commands are paused at each change, so that any file is kept first.
doctor-copies-ahead = Commands cannot be paused here, so the folder is copied ahead for undo.
command-paused-at-attribute = “{ $title }” is paused just before it changes this file’s group, or changes or removes one of its extended attributes, such as a tag. Undo cannot bring that back.
command-over-processes = stopped at the limit of { $most } processes (to raise it, set { $variable })
command-over-memory = stopped at the limit of { $most } MiB of memory (to raise it, set { $variable })
command-over-temp = stopped at the limit of { $most } MiB of temporary files (to raise it, set { $variable })
undo-guard-title = { $count ->
    [one] Let the command write { $path }?
   *[other] Let the command write { $count } protected files?
}
undo-guard-explained = The command is paused, and this is not written yet. If you deny it, it is set aside, from where you can restore it.
undo-guard-no-diff = { $path } cannot be shown as text.
undo-guard-last-card = If you allow this too, the command writes any further protected files without a pause. You are shown them together when it ends.
