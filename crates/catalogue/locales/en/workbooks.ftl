## Edits of workbooks

sheet-named = On the sheet “{ $sheet }”.
sheet-new = Adds the sheet “{ $sheet }”.
sheet-rows-deleted = { $count ->
    [one] Deletes row { $first }.
   *[other] Deletes rows { $first } to { $last }.
}
sheet-rows-inserted = { $count ->
    [one] Inserts row { $first }.
   *[other] Inserts rows { $first } to { $last }.
}
sheet-comments-deleted = { $count ->
    [one] 1 comment is deleted with its row.
   *[other] { $count } comments are deleted with their rows.
}
sheet-widths = Sets the width of { $columns }.
sheet-chart = Adds a chart of { $data }.
sheet-stale = { $count ->
    [one] 1 formula has no value until you open the file in Excel.
   *[other] { $count } formulas have no value until you open the file in Excel.
}
sheet-more-cells = Further cells that change and are not listed: { $count }.
sheet-format = Shows { $cells } in the format { $format }.
sheet-bold = Makes { $cells } bold.
sheet-not-bold = Takes bold off { $cells }.
sheet-row = Row
sheet-formula = Formula
sheet-cell = Cell
sheet-before = Before
sheet-after = After
sheet-note = { $changed ->
    [one] 1 cell
   *[other] { $changed } cells
}{ $stale ->
    [0] {""}
   *[other] , { $stale } left for Excel to calculate
}

## The pages and forms of PDFs

pdf-make = Make { $path }
pdf-from = From { $path }.
pdf-source = From
pdf-pages = Pages
pdf-turned = Turned
pdf-all-pages = all
pdf-field = Field
pdf-result = { $count ->
    [one] { $path } will have 1 page.
   *[other] { $path } will have { $count } pages.
}
pdf-pages-removed = { $count ->
    [one] 1 of its pages is removed.
   *[other] { $count } of its pages are removed.
}
pdf-without-attachments = Attached files do not come along.
pdf-without-tags = The structure for screen readers does not come along.
pdf-without-labels = Page labels such as “iv” do not come along.
pdf-signed = The original is digitally signed. That signature does not hold for the result.
pdf-protected = Its author has protected the original against such changes. The result may lack that protection.
pdf-note = { $count ->
    [one] 1 page
   *[other] { $count } pages
}

## What a command has dropped from an Office file

lost-opening = { $path } no longer opens
lost-items = { $path } lost { $items }
lost-in-more-files = { $count ->
    [one] 1 more file is damaged
   *[other] { $count } more files are damaged
}
lost-sheets = { $count ->
    [one] 1 sheet
   *[other] { $count } sheets
}
lost-slides = { $count ->
    [one] 1 slide
   *[other] { $count } slides
}
lost-charts = { $count ->
    [one] 1 chart
   *[other] { $count } charts
}
lost-pictures = { $count ->
    [one] 1 picture
   *[other] { $count } pictures
}
lost-comments = { $count ->
    [one] 1 comment
   *[other] { $count } comments
}
lost-pivot-tables = { $count ->
    [one] 1 pivot table
   *[other] { $count } pivot tables
}
lost-macros = its macros

## In the settings

ui-tool-edit_sheet = Edit workbooks
ui-tool-edit_pdf = Edit PDFs
