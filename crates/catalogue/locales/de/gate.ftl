## Classes and modes

class-read = Lesen
class-sensitive = Sensible Daten lesen
class-change = Ändern
class-irreversible = Überschreiben ohne Rückweg
class-execute = Ausführen
class-external = Externe Dienste
class-read-covers = Lesen, Auflisten und Suchen im Ordner
class-sensitive-covers = Dateien, die Passwörter oder Schlüssel enthalten können
class-change-covers = Anlegen, Bearbeiten, Verschieben, Ersetzen und Löschen
class-irreversible-covers = Ersetzen oder Löschen, wenn keine Kopie in den Papierkorb kann
class-execute-covers = Shell-Befehle und Python-Code
class-external-covers = Websuche, Seiten, Bilderzeugung und MCP-Tools

mode-smart = Intelligent
mode-ask = Immer fragen
mode-auto = Auto
mode-smart-means = Liest frei und fragt vor allem anderen.
mode-ask-means = Fragt vor jedem Schritt, egal was vorher erlaubt wurde.
mode-auto-means = Arbeitet in diesem Ordner allein. Sperren gelten weiter, und was weiter reicht, fragt nach.

outcome-run = läuft
outcome-ask = fragt
outcome-refuse = abgelehnt

choice-once = Einmal erlauben
choice-chat = Für diesen Chat erlauben
choice-always = Immer erlauben
choice-deny = Ablehnen

## Why a call runs, asks or is refused

reason-bad-call = Der Aufruf ist fehlerhaft.
reason-fault = Snotra konnte diesen Aufruf nicht beurteilen und lehnt ihn deshalb ab.
reason-too-wide = { $path } reicht zu weit: Dein Benutzerordner, alles darüber und ganze Laufwerke werden nie angeboten.
reason-startup = { $path } enthält Zugangsdaten oder Startdateien, die nie geschrieben werden.
reason-skill = { $path } gehört zu einem Skill, und Skills sind schreibgeschützt.
reason-profile = { $path } gehört zu Snotra selbst.
reason-provider-key = Darin steht einer deiner Anbieter-Schlüssel.
reason-block = Deine Sperre „{ $rule }“ verbietet das.
reason-might-hide = Snotra kann nicht ausschließen, dass diese Zeile ausführt, was deine Sperre „{ $rule }“ verbietet.
reason-untrusted = Deine gespeicherten Berechtigungen lassen sich nicht prüfen, deshalb fragt jeder Aufruf nach.
reason-outside = { $path } liegt außerhalb des geöffneten Ordners.
reason-acts-later = { $path } wirkt später: Ein Agent oder ein anderes Programm befolgt die Datei von selbst.
reason-local-address = { $host } liegt auf diesem Computer oder in deinem lokalen Netz.
reason-marked = Dieser Chat hat sensible Daten erhalten, die weitergegeben werden könnten.
reason-other-provider = Dieser Chat enthält sensible Daten, die { $provider } noch nicht erhalten hat.
reason-in-use = { $path } ist in einem anderen Programm geöffnet. Was dort nicht gespeichert ist oder diese Änderung ginge verloren. Schließe die Datei zuerst.
reason-no-copy = { $path } lässt sich nicht aufbewahren und daher auch nicht zurückholen.
reason-changed-guarded = { $path } ist geschützt, deshalb braucht jede Änderung durch einen Befehl deine Zustimmung.
reason-unsandboxed = Der Befehl soll außerhalb der Sandbox laufen.
reason-gap-outside = Die Sandbox kann diesen Befehl nicht im Ordner halten.
reason-gap-hidden = Die Sandbox kann gesperrte und sensible Dateien vor diesem Befehl nicht verbergen.
reason-gap-read-only = Die Sandbox kann Skills, Git-Hooks und gesperrte Dateien vor diesem Befehl nicht schreibschützen.
reason-gap-network = Die Sandbox kann die Verbindungen dieses Befehls nicht kontrollieren.
reason-gap-processes = Die Sandbox kann diesen Befehl nicht von deinen anderen Programmen fernhalten.
reason-gap-history = Gits Historie enthält eine gesperrte Datei, und dieser Befehl könnte sie ausgeben.
reason-mode-runs = Der Modus „{ $mode }“ lässt Schritte dieser Art zu.
reason-mode-asks = Der Modus „{ $mode }“ fragt vor Schritten dieser Art.
reason-sensitive = { $path } kann Passwörter oder Schlüssel enthalten.
reason-sensitive-output = Darin steht etwas, das wie ein Passwort, ein privater Schlüssel oder ein Token aussieht.
reason-irreversible = Von { $path } kann keine Kopie in den Papierkorb.
reason-granted = Deine Freigabe „{ $rule }“ erlaubt das.

## Cards

scope-files = { $count ->
    [one] diese Datei
   *[other] diese Dateien
}
scope-tree = alles in { $path }
scope-folder = der ganze geöffnete Ordner
scope-line = genau dieser Befehl
scope-words = Befehle, die mit { $words } beginnen
scope-looking = Befehle, die nur lesen (Änderungen fragen vorher)
scope-sandboxed = jeder Befehl in der Sandbox (Änderungen lassen sich rückgängig machen)
scope-host = Verbindungen zu { $host }
scope-disclosure = diese Datei im jetzigen Stand, an { $provider }
scope-tool = das Tool { $tool }
scope-either = { $one } oder { $other }

card-reveal = Diese Ausgabe an das Modell weitergeben?
card-reveal-denial = Wenn du ablehnst, erhält das Modell die Ausgabe ohne die verdeckten Stellen.
card-hand-over = Diesen Chat mit { $provider } fortsetzen?
card-unknown = Keine Karte { $card } wartet auf eine Antwort.
card-bad-choice = Diese Karte bietet „{ $choice }“ nicht an.
card-bad-scope = Diese Karte hat keinen Umfang mit der Nummer { $scope }.

step-denied = abgelehnt
step-stopped = gestoppt
step-withheld = Ausgabe zurückgehalten: Sie enthält einen deiner Anbieter-Schlüssel
step-redacted = ohne die sensiblen Stellen weitergegeben
step-unplanned = Aufruf von { $tool }
step-bad-call = nicht ausführbar
step-repeated = schon abgelehnt, deshalb endet die Runde
