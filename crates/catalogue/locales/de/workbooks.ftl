## Edits of workbooks

sheet-named = Auf dem Blatt „{ $sheet }“.
sheet-new = Fügt das Blatt „{ $sheet }“ hinzu.
sheet-rows-deleted = { $count ->
    [one] Löscht Zeile { $first }.
   *[other] Löscht die Zeilen { $first } bis { $last }.
}
sheet-rows-inserted = { $count ->
    [one] Fügt Zeile { $first } ein.
   *[other] Fügt die Zeilen { $first } bis { $last } ein.
}
sheet-comments-deleted = { $count ->
    [one] 1 Kommentar wird mit seiner Zeile gelöscht.
   *[other] { $count } Kommentare werden mit ihren Zeilen gelöscht.
}
sheet-widths = Setzt die Breite von { $columns }.
sheet-chart = Fügt ein Diagramm aus { $data } hinzu.
sheet-stale = { $count ->
    [one] 1 Formel hat keinen Wert, bis du die Datei in Excel öffnest.
   *[other] { $count } Formeln haben keinen Wert, bis du die Datei in Excel öffnest.
}
sheet-more-cells = Weitere Zellen, die sich ändern und nicht aufgeführt sind: { $count }.
sheet-format = Zeigt { $cells } im Format { $format }.
sheet-bold = Setzt { $cells } fett.
sheet-not-bold = Setzt { $cells } nicht mehr fett.
sheet-row = Zeile
sheet-formula = Formel
sheet-cell = Zelle
sheet-before = Vorher
sheet-after = Nachher
sheet-note = { $changed ->
    [one] 1 Zelle
   *[other] { $changed } Zellen
}{ $stale ->
    [0] {""}
   *[other] , { $stale } muss Excel berechnen
}

## The pages and forms of PDFs

pdf-make = { $path } erstellen
pdf-from = Aus { $path }.
pdf-source = Aus
pdf-pages = Seiten
pdf-turned = Gedreht
pdf-all-pages = alle
pdf-field = Feld
pdf-result = { $count ->
    [one] { $path } hat danach 1 Seite.
   *[other] { $path } hat danach { $count } Seiten.
}
pdf-pages-removed = { $count ->
    [one] 1 Seite wird daraus entfernt.
   *[other] { $count } Seiten werden daraus entfernt.
}
pdf-without-attachments = Angehängte Dateien werden nicht übernommen.
pdf-without-tags = Die Struktur für Screenreader wird nicht übernommen.
pdf-without-labels = Seitenbeschriftungen wie „iv“ werden nicht übernommen.
pdf-signed = Das Original ist digital signiert. Diese Signatur gilt nicht für das Ergebnis.
pdf-protected = Das Original ist gegen solche Änderungen geschützt. Dem Ergebnis kann dieser Schutz fehlen.
pdf-note = { $count ->
    [one] 1 Seite
   *[other] { $count } Seiten
}

## What a command has dropped from an Office file

lost-opening = { $path } lässt sich nicht mehr öffnen
lost-items = { $path } hat { $items } verloren
lost-in-more-files = { $count ->
    [one] 1 weitere Datei ist beschädigt
   *[other] { $count } weitere Dateien sind beschädigt
}
lost-sheets = { $count ->
    [one] 1 Blatt
   *[other] { $count } Blätter
}
lost-slides = { $count ->
    [one] 1 Folie
   *[other] { $count } Folien
}
lost-charts = { $count ->
    [one] 1 Diagramm
   *[other] { $count } Diagramme
}
lost-pictures = { $count ->
    [one] 1 Bild
   *[other] { $count } Bilder
}
lost-comments = { $count ->
    [one] 1 Kommentar
   *[other] { $count } Kommentare
}
lost-pivot-tables = { $count ->
    [one] 1 Pivot-Tabelle
   *[other] { $count } Pivot-Tabellen
}
lost-macros = die Makros

## In the settings

ui-tool-edit_sheet = Arbeitsmappen bearbeiten
ui-tool-edit_pdf = PDFs bearbeiten
