## Writing and editing documents: facts on cards, and notes on steps

document-tracked = Die Änderungen werden nachverfolgt; du kannst jede in Word annehmen oder ablehnen.
document-signed = Diese Datei ist digital signiert. Eine Änderung macht die Signatur ungültig.
document-protected = Diese Datei ist gegen solche Änderungen geschützt. Der Schutz bleibt danach bestehen.
document-made-with = Erstellt mit { $paths }.
document-by-libreoffice = von LibreOffice gesetzt
document-by-snotra = in Snotras eigenem Layout
reason-sealed = { $path } ist signiert oder geschützt; nur du kannst eine Änderung erlauben.
document-by-snotra-differs = in Snotras eigenem Layout; manches sieht anders aus oder fehlt
document-untracked = In dieser Datei ist „Änderungen nachverfolgen“ an, aber diese Änderungen werden nicht nachverfolgt.
