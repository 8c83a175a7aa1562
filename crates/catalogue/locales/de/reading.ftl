# Dokumente lesen und durchsuchen.

reading-progress = Dokumente werden für die Suche gelesen
reading-not-searched =
    { $more ->
        [0] { $matches }; nicht durchsucht: { $names }
       *[other] { $matches }; nicht durchsucht: { $names } und { $more } weitere
    }
reading-pictures-not-searched =
    { $count ->
        [one] { $matches }; 1 Bild nicht durchsucht
       *[other] { $matches }; { $count } Bilder nicht durchsucht
    }
reading-pictures =
    { $count ->
        [one] 1 Seite als Bild
       *[other] { $count } Seiten als Bilder
    }
reading-pictures-of = { $count } von { $all } Seiten als Bilder
reading-locked = kein Passwort eingegeben
reading-unlocked = Passwort eingegeben
reading-password-title = Passwort
reading-password = { $path } braucht ein Passwort. Wenn du es eingibst, bekommt das Modell den Text der Datei, aber nie das Passwort.
reading-password-again = Dieses Passwort öffnet { $path } nicht. Versuch es noch einmal.

unpack-title = { $from } nach { $to } entpacken
unpack-title-many = { $count } Dateien oder Ordner entpacken
unpack-column-file = Neue Datei
unpack-column-size = Größe
unpack-some-left-out = { $count } entpackt, andere ausgelassen
