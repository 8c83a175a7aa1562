## Ein Modell hat nicht geantwortet

model-unreachable = Der Modellserver unter { $server } ist nicht erreichbar. Prüfe, ob er läuft und die Adresse stimmt.
model-key-refused = { $server } braucht einen Schlüssel oder nimmt diesen nicht an. Speichere einen mit `snotra key`.
model-key-malformed = Der Schlüssel für { $server } enthält ein Zeichen, das in keinem Schlüssel vorkommt. Speichere ihn mit `snotra key` neu.
model-header-malformed = Ein Header für { $server } aus den Einstellungen lässt sich nicht senden. Prüfe seinen Namen und Wert.
model-no-credit = Das Konto bei { $server } hat kein Guthaben mehr oder sein Ausgabenlimit erreicht.
model-rate-limited = { $server } begrenzt, wie viel du in einer bestimmten Zeit fragen kannst. Versuche es später noch einmal.
model-unavailable = { $server } ist überlastet oder gestört. Versuche es später noch einmal.
model-wait-minutes = { $server } bittet dich, { $minutes } Minuten zu warten. Versuche es dann noch einmal oder wähle ein anderes Modell.
model-wait-hours = { $server } bittet dich, { $hours } Stunden zu warten. Versuche es dann noch einmal oder wähle ein anderes Modell.
model-too-long = Die Anfrage ist zu lang für dieses Modell. Sende weniger oder wähle ein Modell mit größerem Kontext.
model-no-tools = Dieses Modell kann keine Tools aufrufen und deshalb nicht mit deinen Dateien arbeiten. Wähle ein anderes Modell.
model-not-found = { $server } kennt dieses Modell nicht oder bietet diese API nicht an. Prüfe den Modellnamen und die Adresse.
model-redirected = { $server } verweist auf eine andere Adresse. Snotra folgt dem nicht, damit dein Schlüssel bleibt, wo er hingehört. Wenn du der Adresse vertraust, trage sie beim Anbieter ein.
model-declined = Das Modell oder sein Anbieter hat die Antwort verweigert.
model-broken-off = Die Antwort von { $server } ist abgebrochen. Nichts daraus wurde ausgeführt. Versuche es noch einmal.
model-silent = { $server } antwortet nicht mehr. Versuche es noch einmal.
model-too-large = Die Antwort von { $server } war viel zu groß, deshalb hat Snotra sie gestoppt. Nichts daraus wurde ausgeführt.
model-unreadable = Die Antwort von { $server } hat nicht das Format dieses Anbieters. Prüfe den Anbieter und die Adresse.
model-rejected = { $server } hat die Anfrage abgelehnt.

## Gespeicherte Chats

chats-unknown = Es gibt keinen Chat { $id }. `snotra chats` listet alle auf.
chats-in-use = Ein anderes Snotra arbeitet gerade in diesem Chat. Warte darauf oder beginne einen neuen Chat.
chats-newer = { $path } stammt von einer neueren Snotra-Version. Aktualisiere Snotra, um die Datei zu öffnen.
chats-file = Die gespeicherten Chats in { $path } lassen sich nicht öffnen: { $cause }
chats-database = Der Chat lässt sich nicht lesen oder speichern: { $cause }

## Die Einstellungsdatei

settings-file = Die Einstellungen in { $path } lassen sich nicht lesen oder schreiben: { $cause }
settings-content = { $path }:{ $line }: { $cause }. Korrigiere diese Zeile der Einstellungen.
settings-newer = { $path } stammt von einer neueren Snotra-Version. Aktualisiere Snotra, um die Datei zu verwenden.

## Ein Modell wählen

model-name-malformed = „{ $name }“ bezeichnet kein Modell. Schreibe ANBIETER/NAME, wobei ANBIETER openai, anthropic, gemini, ollama oder compat ist.
