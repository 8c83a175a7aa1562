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
mcp-import-placeholder = Snotra füllt { $placeholder } nicht aus. Trag stattdessen den Wert ein.
mcp-import-sse = Snotra unterstützt den abgelösten SSE-Transport nicht. Verwende die Streamable-HTTP-Adresse des Servers; sie endet oft auf /mcp.
mcp-import-command-or-url = Ein Server braucht entweder „command“ oder „url“.
mcp-import-disabled = „{ $name }“ ist als deaktiviert markiert und wurde ausgelassen.
mcp-import-renamed = „{ $old }“ heißt hier „{ $new }“.
mcp-import-ignored = { $name }: „{ $key }“ hat in Snotra keine Bedeutung und wurde ausgelassen.

## Signing in

mcp-browser-signed-in = Snotra ist angemeldet. Du kannst diesen Tab schließen.
mcp-browser-not-signed-in = Die Anmeldung ist fehlgeschlagen. Snotra zeigt dir den Grund.
