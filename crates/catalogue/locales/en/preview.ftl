## What has no preview

browse-no-helper = The program that reads this file could not be started.
review-no-copy = There is no copy of this file from before the change, so it cannot be compared.
review-nothing = This file has no text to compare.
review-was-not-there = This file did not exist before.
review-is-gone = This file was deleted.

## What stands beside a document's text

label-header = Header
label-footer = Footer
label-footnote = Footnote
label-endnote = Endnote
label-comment = Comment
label-reply = Reply
label-note = Note
label-hidden = Hidden
label-picture = Picture
label-chart = Chart
label-drawing = Drawing
label-text-box = Text box
label-watermark = Watermark
label-drop-down = Choices
label-slide-master = Slide master
label-from = From
label-reply-to = Reply to
label-to = To
label-date = Date
label-subject = Subject

## Changes by hand: in the log, and once they are done

by-hand-create = By hand: create { $path }
by-hand-created = Created { $path }.
by-hand-move = By hand: move { $from } to { $to }
by-hand-moved = Moved { $from } to { $to }.
by-hand-renamed = Renamed { $from } to { $to }.
by-hand-trash = By hand: delete { $path }
by-hand-trashed = Moved { $path } to the trash.
by-hand-deleted = Deleted { $path }.
by-hand-save = By hand: save { $path }
by-hand-saved = Saved { $path }.
by-hand-copy = { $count ->
        [one] By hand: copy in { $path }
       *[other] By hand: copy in { $count } items, the first as { $path }
    }
by-hand-copied = { $count ->
        [one] Copied into the folder as { $path }.
       *[other] Copied { $count } items into the folder, the first as { $path }.
    }
by-hand-open = By hand: open { $path }
by-hand-attachments = Attachments

## Changes by hand: why one fails

by-hand-bad-name = “{ $name }” cannot be a file's name. Choose one without a slash or other special signs.
by-hand-taken = { $path } already exists. Choose another name or place.
by-hand-into-itself = { $path } cannot go into itself.
by-hand-nothing-dropped = No file was dropped.
by-hand-write-protected = That is write-protected, so nothing has changed.
by-hand-disk-full = The disk is full, so nothing has changed.
by-hand-failed = That did not work: { $cause }
by-hand-not-started = The system's program could not be started: { $cause }
by-hand-unencodable = Not saved: this file is in { $encoding }, which has no “{ $character }”.
by-hand-damaged-text = Not saved: the file's encoding is damaged at this place.

## Changes by hand: in the system's dialog

by-hand-auto-run = Change { $path }, which other programs run or obey by themselves
by-hand-sensitive = Move, copy or open { $path }, which may hold credentials
by-hand-no-trash = Delete { $path }, which cannot go to the trash
by-hand-no-copy = Change { $path }, although there is no room for a copy to undo it
by-hand-in-use = Change { $path }, which another program has open
by-hand-other = Change or open a file that needs your consent: { $path }
by-hand-change-program = Change { $path }, which is executable
by-hand-open-program = Open { $path }, which may be a program or start one

## The tree's menu

ui-file-actions = File actions
ui-file-new = New file
ui-file-new-folder = New folder
ui-file-name = Name
ui-file-open = Open in its program
ui-file-reveal = Show in the file manager
ui-file-cut = Cut
ui-file-paste = Move { $name } here
ui-file-trash = Move to the trash
ui-file-delete-key = Del
ui-file-unsaved = Not saved

## The preview's bar

ui-view-as = Show as
ui-view-pages = Pages
ui-view-table = Table
ui-view-formatted = Preview
ui-view-text = Text
ui-view-edit = Edit
ui-view-wider = Make the preview wide
ui-view-narrower = Make the preview narrow
ui-view-quote = Send the selection to the chat
ui-view-zoom-in = Zoom in
ui-view-zoom-out = Zoom out
ui-view-zoom-fit = Fit
ui-view-page = Page
ui-view-page-number = Page { $page }
ui-view-page-count = of { $count }
ui-view-laid-out = Snotra has laid out these pages, so they may look different in Office. “Text” also has comments and notes.
ui-view-at-page = page { $page }
ui-view-at-line = line { $line }
ui-view-hidden = Hidden
ui-view-tracked-inserted = Tracked change: inserted
ui-view-tracked-deleted = Tracked change: deleted

## Searching a preview

ui-find = Search this file
ui-find-position = { $at } of { $count }
ui-find-none = No match
ui-find-next = Next match
ui-find-previous = Previous match
ui-find-close = Close the search
ui-find-pending = { $count ->
        [one] One page is still being read.
       *[other] { $count } pages are still being read.
    }
ui-find-unread = { $count ->
        [one] One scanned page was not searched. That needs Tesseract.
       *[other] { $count } scanned pages were not searched. That needs Tesseract.
    }

## Workbooks

ui-grid-sheets = Sheets
ui-grid-go-to = Go to a cell
ui-grid-stale = This value is missing or out of date. Excel calculates it on opening.
ui-grid-cells = Cells
ui-grid-layout = Layout
ui-grid-layout-limit = First 80 rows and 26 columns
ui-grid-notes = Comments, charts and pictures
ui-grid-too-many = That is more than { $limit } rows. Select fewer.

## Review

ui-review-file = Show the changes in { $path }
ui-review-sides = State of the file
ui-review-side-changes = Changes
ui-review-side-before = Before
ui-review-side-after = After
ui-review-side-now = Now
ui-review-next = Next change
ui-review-previous = Previous change
ui-review-none = The text and the values are the same. Compare “Before” and “After” for the rest.
ui-review-changed = Changed

## The editor

ui-edit-discard = Discard
ui-edit-conflict = This file has changed on the disk since you began to edit it.
ui-edit-save-copy = Save mine as a copy
ui-edit-reload = Discard mine
ui-edit-as-utf8 = Save as UTF-8
ui-edit-not-kept = This edit is too large to be kept over a restart. Save it before you close the window.
ui-edit-find = Find
ui-edit-replace = Replace
ui-edit-replace-all = Replace all
ui-edit-all = Select all
ui-edit-match-case = Match case
ui-edit-regexp = Regular expression
ui-edit-by-word = Whole words
ui-edit-go-to-line = Go to line
ui-edit-go = Go
ui-edit-control-character = Control character

## Attaching

ui-attach-files = Attach files
ui-drop-files = Drop files to attach them. Documents from elsewhere are copied into the folder.
