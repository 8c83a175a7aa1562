## Ein Modell hat nicht geantwortet

model-unreachable = Der Modellserver unter { $server } ist nicht erreichbar. Prüfe, ob er läuft und die Adresse stimmt.
model-key-refused = { $server } braucht einen Schlüssel oder nimmt diesen nicht an. Speichere einen unter Einstellungen › Modelle oder mit `snotra key`.
model-key-malformed = Der Schlüssel für { $server } enthält ein Zeichen, das in keinem Schlüssel vorkommt. Speichere ihn unter Einstellungen › Modelle oder mit `snotra key` neu.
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

model-name-malformed = „{ $name }“ benennt kein Modell. Schreibe ANBIETER/NAME, etwa ollama/qwen3:4b. `snotra model list` zeigt, was es gibt.
model-none = Es ist noch kein Modell eingerichtet. Wähle eines unter Einstellungen › Modelle oder beim Start von `snotra`, oder nenne eines mit --model ANBIETER/NAME.
model-no-key = Für { $provider } gibt es keinen Schlüssel. Speichere einen unter Einstellungen › Modelle oder mit `snotra key` oder setze ihn in der Umgebung.
model-no-address = „{ $name }“ braucht eine Adresse. Gib sie unter Einstellungen › Modelle an, mit --base-url oder als base_url unter [providers.{ $name }] in der Einstellungsdatei.
model-server-unknown = Es gibt keinen Anbieter „{ $name }“. Snotra kennt { $presets }. Um einen eigenen Server so zu nennen, ergänze --base-url bei `snotra model use`.
model-server-not-set-up = Unter dem Namen „{ $name }“ ist nichts eingerichtet.
model-server-name-malformed = „{ $name }“ kann kein Name eines Anbieters sein: Er hat bis zu 48 Kleinbuchstaben, Ziffern, - und _.
model-variable-malformed = { $variable } ist gesetzt, aber nicht auf eine Adresse, die mit http:// oder https:// beginnt. Es wurde nichts gesendet.
model-chat-stays = Dieser Chat bleibt bei { $address }. Um ihn dorthin zu verlegen, wo „{ $name }“ jetzt ist, wähle sein Modell erneut.
model-chat-elsewhere = Dieser Chat lief mit { $origin }, das nicht eingerichtet ist, also wurde nichts gesendet. Nenne die Adresse mit --base-url oder wähle ein Modell für diesen Chat.
model-table-unreadable = Das ist nicht die Modellliste, aus der Snotra seine Tabelle auffrischt: { $cause }
model-table-empty = Sie nennt kein Modell eines bekannten Anbieters.
model-table-unreachable = Die Modellliste lässt sich nicht von { $address } laden: { $cause }
model-daily-quota = Das heutige Kontingent bei { $server } ist aufgebraucht. Versuche es morgen wieder oder wähle ein anderes Modell.
model-call-as-text = Das Modell hat seinen Aufruf immer wieder als Text geschrieben, also wurde nichts ausgeführt. Vielleicht ist der Server für dieses Modell ohne Tool-Aufrufe eingerichtet; sonst wähle ein anderes Modell.
settings-no-base-url = „{ $name }“ ist kein Anbieter, den Snotra kennt, und hat keine base_url
model-address-malformed = Die Adresse eines Anbieters sieht so aus: http://localhost:8080/v1. Sie beginnt mit http:// oder https:// und enthält weder Benutzername noch Passwort, ? oder #.
model-headers-bound = Die Einstellungen enthalten Header für die bisherige Adresse von { $provider }, die an keine andere gehen dürfen. Ändere die Adresse in { $file }.
model-pulling = { $name } wird heruntergeladen
settings-language = Die Sprache muss en oder de sein.
settings-reasoning = Die Denkstufe muss off, low, medium oder high sein.
settings-not-utf8 = die Datei hat eine andere Kodierung als UTF-8. Speichere sie als UTF-8

## Chats und Nachrichten

chat-other-folder = Dieser Chat gehört zum Ordner { $folder }. Öffne diesen Ordner, um ihn fortzusetzen.
chat-damaged = Der gespeicherte Chat { $id } ist beschädigt und lässt sich nicht öffnen.
chat-entry-damaged = Ein Eintrag dieses Chats ist beschädigt und wurde ausgelassen.
chat-no-such-message = In diesem Chat gibt es keine solche Nachricht von dir, die du bearbeiten könntest.
chat-edit-while-running = Stoppe die Runde, bevor du eine Nachricht bearbeitest.
chat-busy = Stoppe zuerst die Runde oder warte ihr Ende ab.
context-nothing-to-compact = Es gibt noch nichts zusammenzufassen.
chat-before-edit = { $title } (vor der Bearbeitung)
chat-title-empty = Ein Titel darf nicht leer sein.
chat-step-interrupted = Snotra wurde beendet, bevor das fertig war
message-empty = Die Nachricht ist leer.
message-too-long = Eine Nachricht darf höchstens { $megabytes } MB groß sein. Lege den Text als Datei in den Ordner und nenne sie.
message-images-too-large = Die Bilder einer Nachricht dürfen zusammen höchstens { $megabytes } MB groß sein.
message-image-type = Modelle lesen Bilder als PNG, JPEG, GIF und WebP, aber nicht als { $kind }.
message-image-damaged = Ein Bild ist beschädigt oder zu groß zum Lesen. Es wurde nichts gesendet.
export-user = Du
export-images = { $count ->
    [one] mit einem Bild
   *[other] mit { $count } Bildern
}

## Während einer Runde

turn-retry = Der Server des Modells hat keine vollständige Antwort gegeben ({ $why }). Neuer Versuch in { $seconds } s.
turn-call-as-text = Das Modell hat einen Aufruf als Text geschrieben, der nie ausgeführt wird. Es wird erneut gefragt.
turn-without-images = Das Modell nimmt die Bilder in diesem Chat nicht an ({ $why }). Es geht ohne sie weiter.
turn-too-many-calls = Das Modell wollte { $count } Schritte auf einmal. Keiner davon lief, und es soll sie nun aufteilen.
turn-step-limit = Diese Runde hat { $steps } Schritte gebraucht. Weitermachen?
turn-cut-off = Das Modell hat seine Grenze für eine Antwort erreicht. Bitte es, fortzufahren.
turn-empty-answer = Das Modell hat die Runde ohne Antwort beendet.
turn-not-handed-over = An { $provider } wurde nichts gesendet. Wechsle zum früheren Modell zurück oder beginne einen neuen Chat.
turn-fault = Die Runde endete durch einen Fehler in Snotra. Was fertig war, ist gespeichert.
context-trimmed = Um Platz zu schaffen, sieht das Modell von einigen Tool-Ergebnissen nur noch den Anfang.
context-summarising = Der Chat wird für das Modell zu lang. Sein früherer Teil wird zusammengefasst …
context-summarised = Ab hier sieht das Modell eine Zusammenfassung des früheren Teils. Der ganze Chat bleibt gespeichert.
instructions-left-out = { $path } wurde dem Modell nicht gegeben: { $why }
instructions-outside = Die Datei ist ein Link, der aus dem Ordner hinausführt.
instructions-hidden = Die Datei ist gesperrt oder führt zu einer sensiblen Datei.
instructions-no-text = Die Datei ist kein Text.
instructions-cut = Das Modell bekommt nur die ersten { $kilobytes } kB von { $path }.
