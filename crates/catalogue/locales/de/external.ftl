## Adding an MCP server

mcp-bad-name = „{ $name }“ eignet sich nicht als Servername. Verwende bis zu 32 Buchstaben, Ziffern, Bindestriche und dazwischen einzelne Unterstriche.
mcp-bad-timeout = Das Zeitlimit eines Servers muss mindestens eine Sekunde betragen.
mcp-bad-command = Ein lokaler Server braucht ein Programm.
mcp-bad-variable = „{ $name }“ oder der Wert dazu lässt sich einem Programm nicht als Variable übergeben.
mcp-bad-host = „{ $host }“ ist kein Host. Schreib ihn wie example.com, *.example.com oder example.com:443.
mcp-bad-header = Der Header „{ $name }“ oder sein Wert enthält Zeichen, die HTTP nicht erlaubt.
mcp-bad-url = „{ $url }“ ist keine Adresse, die mit https:// oder http:// beginnt.
mcp-url-with-password = Die Adresse des Servers enthält einen Benutzernamen oder ein Passwort. Gib beides in einem Authorization-Header an; der wird bei den Schlüsseln gespeichert.
mcp-import-too-large = Der Block ist größer als { $limit } MiB.
mcp-import-not-json = Der Block ist kein JSON-Objekt: { $cause }.
mcp-import-empty = Der Block enthält keinen Server.
mcp-import-entry = Wegen „{ $name }“ wurde nichts importiert: { $cause }
mcp-import-twice = Zwei Server hießen „{ $name }“. Benenne einen um.
mcp-import-placeholder = { $placeholder } hat keinen Wert. Setze die Variable und versuche es erneut, oder trag stattdessen den Wert ein.
mcp-import-sse = Snotra unterstützt den abgelösten SSE-Transport nicht. Verwende die Streamable-HTTP-Adresse des Servers; sie endet oft auf /mcp.
mcp-import-command-or-url = Ein Server braucht entweder „command“ oder „url“.
mcp-import-exists = Ein Server dieses Namens existiert schon. Entferne ihn zuerst oder benenne diesen um.
mcp-bad-path = { $path } lässt sich keinem Server geben: { $cause }.
mcp-import-disabled = „{ $name }“ ist als deaktiviert markiert und wurde ausgelassen.
mcp-import-renamed = „{ $old }“ heißt hier „{ $new }“.
mcp-import-ignored = { $name }: „{ $key }“ hat in Snotra keine Bedeutung und wurde ausgelassen.
mcp-import-not-plain = Zeile { $line } enthält einen Kommentar, typografische Anführungszeichen oder ein geschütztes Leerzeichen, was JSON nicht erlaubt. Entferne den Kommentar oder tippe das Zeichen neu.
mcp-import-secret-in-arguments = { $name } hat ein Geheimnis in seinen Argumenten oder seiner Adresse, die lesbar gespeichert und angezeigt werden. Nimmt der Server es auch als Variable oder Header, richte ihn so ein.

## Signing in

mcp-browser-signed-in = Snotra ist angemeldet. Du kannst diesen Tab schließen.
mcp-browser-not-signed-in = Die Anmeldung ist fehlgeschlagen. Snotra zeigt dir den Grund.
mcp-sign-in-page = Um dich bei „{ $name }“ anzumelden, stimme im Browser auf dieser Seite zu: { $page }
mcp-sign-in-failed = Die Anmeldung ist fehlgeschlagen: { $cause }
mcp-token-refused = Du hast dich angemeldet, aber „{ $name }“ nimmt das Token nicht an.
mcp-not-remote = „{ $name }“ läuft auf diesem Computer. Eine Anmeldung gibt es nur bei entfernten Servern.

## Starting an MCP server

mcp-unknown = Es gibt keinen MCP-Server „{ $name }“.
mcp-unknown-tool = Kein MCP-Server hat ein Tool „{ $name }“ genannt.
mcp-no-secret = Für das Geheimnis „{ $secret }“ ist kein Wert gespeichert. Füge den Server noch einmal mit einem Wert hinzu.
mcp-provider-key = Der Server bekäme einen der Schlüssel, die Snotra selbst verwendet, und die gehen an kein anderes Programm. Leg für den Server einen eigenen Schlüssel an.
mcp-blocked = Eine Sperre verhindert, dass „{ $name }“ hier verwendet wird.
mcp-path-moved = { $path } ist zu einem Link geworden, seit der Server hinzugefügt wurde. Füge ihn noch einmal mit dem echten Pfad hinzu.
mcp-starting = Der MCP-Server „{ $name }“ wird nach seinen Tools gefragt.
mcp-slow = Der MCP-Server „{ $name }“ hat noch nicht geantwortet. Der Chat geht ohne seine Tools weiter; sie kommen dazu, sobald er antwortet.
mcp-import-secret-placeholder = { $placeholder } würde ein Geheimnis in Argumente oder eine Adresse setzen, wo es lesbar gespeichert wird. Gib es dem Server unter „env“ oder „headers“.
mcp-start = Den MCP-Server „{ $name }“ starten
mcp-not-started = Die Sandbox kann ihn hier nicht ganz einschließen, und ihn trotzdem zu starten wurde nicht erlaubt.
mcp-stopped = Er wurde beendet, weil sich die Regeln oder die geschützten Dateien geändert haben.
mcp-connect-by = Der MCP-Server „{ $name }“ möchte diese Verbindung.
mcp-left-out = Dieser Chat läuft ohne den MCP-Server „{ $name }“ weiter. Ein erfolgreicher Verbindungstest holt ihn zurück. { $cause }
mcp-test-failed = Der MCP-Server „{ $name }“ funktioniert nicht. { $cause }
mcp-unreachable = Er war nicht erreichbar: { $cause }.
mcp-ended = Er hat sich ohne Antwort beendet.
mcp-silent = Er hat nicht innerhalb von { $seconds } s geantwortet.
mcp-last-words = Seine letzte Ausgabe:
mcp-flood = Er hat mehr gesendet, als Snotra annimmt.
mcp-refused = Er hat die Anfrage abgelehnt: { $cause }
mcp-garbled = Seine Antwort war nicht zu verstehen: { $cause }
mcp-needs-sign-in = Er verlangt eine Anmeldung oder nimmt seinen Header nicht an. Melde dich in den Einstellungen oder mit „snotra mcp sign-in“ an.

## Calls to MCP servers

mcp-call = { $tool } auf { $name } aufrufen
mcp-arguments = Argumente
mcp-send-local = Sie gehen an den MCP-Server „{ $name }“ auf diesem Computer.
mcp-send-local-hosts = Sie gehen an den MCP-Server „{ $name }“ auf diesem Computer, der sich mit { $hosts } verbinden darf.
mcp-may-write = Er darf { $path } ändern.
mcp-may-read-sensitive = Er darf { $path } lesen; das sind sensible Daten.
mcp-find = Tools suchen: { $query }
pages-read = Seite { $page } eines langen Ergebnisses lesen

## The web

send-to = Das geht an { $name } unter { $endpoint }.
send-to-unencrypted = Das geht unverschlüsselt an { $name } unter { $endpoint }.
fetch-title = { $url } abrufen
fetch-redirect = Einer Weiterleitung zu { $url } folgen
fetch-address = Adresse
fetch-recipient = den Webserver
fetch-resolved = Der Name { $host } führt zu { $addresses }.
fetch-note = { $count } Zeichen
web-search-title = Im Web nach „{ $query }“ suchen
web-search-query = Suchanfrage
web-search-note = { $count } Treffer
image-title = Das Bild { $path } erzeugen
image-prompt = Beschreibung
image-saved-as = Das Bild wird als { $path } gespeichert.
service-unknown = „{ $service }“ ist keiner dieser Dienste: { $known }.
service-needs-address = { $service } braucht die Adresse deines Servers.
service-needs-model = { $service } braucht den Namen eines Bildmodells.
service-bad-address = „{ $address }“ muss mit https:// oder http:// beginnen und darf weder Benutzernamen noch Passwort enthalten.

## Skills

skill-load = Den Skill { $name } laden
skill-unknown = Weder in diesem Ordner noch in deinem Benutzerordner gibt es unter .agents/skills oder .claude/skills einen Skill „{ $name }“.
skill-unusable = Der Skill in { $path } lässt sich nicht einschalten. { $cause }
skill-shadowed = Der Skill in { $path } heißt genauso und hat Vorrang.
skill-no-file = In seinem Ordner liegt keine SKILL.md.
skill-too-large = SKILL.md ist größer als { $limit } KiB. Verschieb Einzelheiten in andere Dateien in seinem Ordner.
skill-unreadable = SKILL.md lässt sich nicht lesen: { $cause }.
skill-too-wide = Sein Ordner ist ein Link auf deinen Benutzerordner, den geöffneten Ordner oder etwas darüber.
skill-links-out = SKILL.md ist ein Link, der aus dem Ordner des Skills hinausführt. Verlinke stattdessen den ganzen Ordner.
skill-hidden = SKILL.md ist gesperrt oder liegt an einem sensiblen Ort.
skill-not-text = SKILL.md ist keine Textdatei.
skill-no-header = SKILL.md muss mit Name und Beschreibung zwischen zwei Zeilen „---“ beginnen.
skill-header-too-long = Der Kopf von SKILL.md ist größer als { $limit } KiB.
skill-bad-yaml = Der Kopf von SKILL.md ist ungültig: { $cause }. Ein Wert mit Doppelpunkt braucht Anführungszeichen.
skill-lacks = Im Kopf von SKILL.md fehlt „{ $field }“.
skill-bad-name = „{ $name }“ eignet sich nicht als Name eines Skills. Verwende bis zu 64 Kleinbuchstaben und Ziffern mit einzelnen Bindestrichen dazwischen.
skill-other-name = In SKILL.md steht „{ $name }“, aber der Ordner heißt „{ $folder }“. Beides muss gleich sein.
skill-long-description = Die Beschreibung hat { $count } Zeichen. Erlaubt sind höchstens { $limit }.

## What a folder holds for other agents

found-intro = Dieser Ordner ist für einen anderen Agenten eingerichtet.
found-instructions = Das Modell erhält { $file }.
found-commands = Slash-Befehle für den Chat im Terminal: { $names }
found-hooks = Hooks, die noch nicht laufen: { $count }
found-skills = Skills, noch nicht aktiviert: { $names }
found-servers = MCP-Server, noch nicht eingerichtet: { $names }
found-offer = Um sie zu übernehmen, tippe /import im Terminal-Chat, führe „snotra import“ aus oder wähle im Fenster Einstellungen › MCP-Server › Aus diesem Ordner.

## Slash commands that stand for a message

prompt-holds-secret = Sie enthält etwas, das wie ein privater Schlüssel oder ein Token aussieht.
prompt-init-about = Das Modell eine AGENTS.md für diesen Ordner schreiben lassen
prompt-init = Sieh diesen Ordner durch und schreibe eine kurze AGENTS.md für einen Agenten, der ihn nicht kennt: was wo liegt, welche Konventionen gelten und bei Code, wie man baut und testet. Nimm nur auf, was du geprüft hast und was sich nicht erraten lässt. Gibt es schon eine AGENTS.md, CLAUDE.md oder GEMINI.md, bau darauf auf.
prompt-review-about = Das Modell die letzten Änderungen prüfen lassen
prompt-review = Prüfe, was ich unten nenne, oder, wenn ich nichts nenne, die nicht committeten Änderungen; ohne Git die dieses Chats. Suche Fehler, Lücken und Risiken, prüfe jeden Fund an den Dateien und liste sie mit Fundstelle auf, den schwersten zuerst. Ändere nichts.
