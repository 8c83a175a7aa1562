## Steps that did not run to their end

step-never-ran = nie ausgeführt
step-cut-short = abgebrochen, vielleicht teilweise erledigt
step-unplanned-write = { $path } schreiben
step-unplanned-move = { $path } verschieben
step-unplanned-on = Aufruf von { $tool } mit { $subject }
chat-interrupted = Snotra wurde beendet, bevor diese Antwort fertig war.
ui-chat-interrupted = unterbrochen
ui-status-stopped = Du hast die Antwort gestoppt.
ui-status-failed = Die Antwort ist fehlgeschlagen.
ui-continue = Weitermachen

## Messages and cards that wait

message-already-taken = Das Modell hat diese Nachricht schon.
ui-withdraw = Zurücknehmen
ui-card-below = Darunter wartet noch eine Karte
ui-cards-allow-others = Mit deiner Begründung ablehnen, die übrigen einmal erlauben
ui-answered-waits = wartet, bis es an der Reihe ist
tour-provider = das Übungsmodell der Tour

## Settings

ui-unsaved-title = Ohne Speichern verlassen?
ui-unsaved-means = Was du hier eingegeben hast, geht verloren.
ui-edit = Bearbeiten
ui-forget-folder = { $name } aus dieser Liste entfernen
row-note-host = Nur für Befehle. Seitenabrufe, die Websuche und MCP-Tools fragen weiter jedes Mal.
trial-new-file = Neue Datei.txt
ui-class-tools = Das betrifft diese Tools, die sonst weiter funktionieren: { $tools }
ui-rule-matches = Trifft zu auf { $examples }
ui-rule-matches-more = Trifft zu auf { $examples } und { $count } weitere
ui-rule-matches-nothing = Trifft derzeit auf nichts in diesem Ordner zu. Prüfe die Schreibweise und lass Anführungszeichen weg.
ui-add-grant-host = Für Befehle erlauben
mcp-test-cancelled = Der Test wurde abgebrochen.
ui-server-name-taken = Es gibt schon einen Server namens „{ $name }“. Wähle einen anderen Namen oder bearbeite ihn.
ui-server-secrets-kept = Ein Geheimnis ohne Wert behält den gespeicherten.
ui-server-failed = funktioniert nicht
ui-server-not-let-in = braucht eine Anmeldung
ui-cancel-test = Test abbrechen
model-not-listed = Dieser Server hat kein Modell „{ $name }“. Er bietet unter anderem: { $models }
ui-model-use-anyway = Trotzdem verwenden
ui-model-this-chat = Nur für diesen Chat
ui-model-make-default = { $model } auch für neue Chats verwenden
ui-remove-provider-title = „{ $name }“ entfernen?
ui-remove-provider-means = Die Adresse und der gespeicherte Schlüssel werden entfernt. Die Chats bleiben erhalten.
ui-server-own-name = Ein Name für diesen Server, wenn du magst
ui-undo-room = Rückgängig machen
ui-undo-room-means = Snotra bewahrt frühere Fassungen der Dateien in diesem Ordner auf, damit du zu ihnen zurückkannst.
ui-undo-room-taken = Belegter Platz
ui-undo-room-discard = Diese früheren Fassungen verwerfen?
ui-undo-room-discard-all = Alle verwerfen
ui-undo-room-discard-all-means = Keine bisherige Änderung in diesem Ordner lässt sich dann noch rückgängig machen oder wiederherstellen. Deine Dateien bleiben, wie sie jetzt sind, und Beiseitegelegtes bleibt erhalten.
ui-undo-room-discard-means = „{ $summary }“ lässt sich dann weder rückgängig machen noch wiederherstellen. Deine Dateien bleiben, wie sie jetzt sind.
