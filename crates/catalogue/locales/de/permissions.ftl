## A rule in words

rule-path = Dateien nach dem Muster { $pattern }
rule-file = die Datei { $path }
rule-line = der Befehl { $line }
rule-tool = Tool { $tool }
rule-everywhere = { $rule }, in jedem Ordner
rule-in-folder = { $rule }, in { $folder }
rule-lifts-outside = außerhalb des Ordners
rule-lifts-local = eine lokale Adresse
rule-lifts-marked = auch mit sensiblen Daten im Chat
rule-lifts-unsandboxed = außerhalb der Sandbox, mit all deinen Dateien und jedem Host
rule-lifts-gap = wo die Sandbox nicht jedes Versprechen halten kann

bad-rule-empty = Eine Regel muss eine Klasse, ein Tool, einen Pfad, einen Befehl oder einen Host nennen.
bad-rule-glob = „{ $pattern }“ ist kein Pfadmuster: { $cause }.
bad-rule-negated = „{ $pattern }“ beginnt mit „!“, aber Regeln haben keine Ausnahmen.
bad-rule-outside = „{ $pattern }“ liegt außerhalb des Ordners. Einen solchen Pfad gibst du auf seiner Karte frei.
bad-rule-command = „{ $command }“ besteht nicht nur aus den Wörtern eines Befehls, wie etwa „git push“.
bad-rule-host = „{ $host }“ ist kein Host. Schreib ihn wie „example.com“, „*.example.com“ oder „localhost:5432“.
bad-rule-mismatch = Eine solche Regel würde für die Klasse „{ $class }“ nie gelten. Lass die Klasse weg.
bad-rule-ungrantable = Die Klasse „{ $class }“ lässt sich nicht dauerhaft freigeben: Sie läuft ohnehin oder fragt jedes Mal.
bad-rule-card-only = Eine Regel dieser Form entsteht nur auf einer Karte.
bad-rule-tool = Es gibt kein Tool „{ $tool }“. Die Tools sind: { $tools }.
bad-rule-id = Es gibt keine Regel „{ $id }“ dieser Art.
bad-pattern-unknown = „{ $pattern }“ ist keines deiner Muster für sensible Dateien.
bad-variable = „{ $name }“ ist kein Name einer Umgebungsvariable.
bad-sandbox-path = Befehle können { $path } nicht erhalten. { $cause }
bad-rule-subjects = Eine Regel nennt einen Pfad, einen Befehl oder einen Host, nicht mehrere davon.
bad-rule-never = Eine solche Regel würde für das Tool { $tool } nie gelten.
bad-sandbox-path-missing = Der Pfad existiert nicht.
bad-variable-unset = Die Variable { $name } ist nicht gesetzt und lässt sich deshalb nicht weitergeben.
bad-variable-key = { $name } enthält einen Anbieter-Schlüssel, und die erhält kein Befehl.

## Confirming a loosening

confirm-title = Snotra: Schutz lockern?
confirm-intro = Snotra soll dich weniger schützen:
confirm-outro = Erlaube das nur, wenn du es gerade selbst verlangt hast.
confirm-allow = Erlauben
confirm-deny = Ablehnen
confirm-prompt = Tippe „ja“, um es zu erlauben:
confirm-yes = ja
confirm-declined = Das wurde nicht bestätigt, also hat sich nichts geändert.
confirm-nobody = Das musst du bestätigen, aber es gibt weder ein Terminal noch einen Systemdialog. Führe es in einem Terminal aus oder installiere unter Linux zenity.
confirm-busy = Eine andere Bestätigung ist noch offen. Beantworte zuerst diese.
confirm-too-long = Das ist zu lang, um es ganz zu zeigen, und lässt sich deshalb nicht bestätigen.

loosen-chat-mode = Diesen Chat auf „{ $mode }“ stellen. { $means }
loosen-folder-mode = Jeden Chat in { $folder } mit „{ $mode }“ beginnen. { $means }
loosen-grant = Ab jetzt ohne Nachfrage erlauben: { $rule }
loosen-unblock = Die Sperre aufheben: { $rule }
loosen-not-sensitive = Dateien nach dem Muster { $pattern } nicht mehr als sensibel behandeln.
loosen-sandbox-off = Die Sandbox für { $folder } ausschalten. Befehle können dann ungefragt deine anderen Dateien lesen und ändern, auch sensible, deine anderen Programme erreichen und sich mit jedem Host verbinden, auch mit gesperrten. Rückgängig machen lässt sich das nicht.
loosen-sandbox-path = Befehle in { $folder } dürfen { $path } lesen.
loosen-sandbox-variable = Befehle in { $folder } erhalten deine Variable { $name }.
loosen-skill = Den Skill in { $path } für { $folder } einschalten. Das Modell kann diesen Ordner dann lesen.
loosen-skill-writable = Den Skill in { $path } für { $folder } ausschalten. Seine Dateien sind dann nicht mehr schreibgeschützt.
loosen-server-local = Den MCP-Server „{ $name }“ einrichten. Er startet: { $command }
loosen-server-remote = Den MCP-Server „{ $name }“ unter { $url } einrichten
loosen-server-client = Er meldet sich als Client { $id } an
loosen-server-variables = Er erhält die Variablen: { $list }
loosen-server-read = Er darf außerdem lesen: { $list }
loosen-server-write = Er darf schreiben: { $list }
loosen-server-hosts = Er darf sich verbinden mit: { $list }
loosen-server-secrets = Er erhält deine Geheimnisse: { $list }
loosen-server-variable = „{ $name }“ den Wert deiner Umgebungsvariable { $variable } geben.
loosen-key-address = Deinen Schlüssel „{ $name }“ an { $address } senden.
confirm-intro-replace = Snotra soll etwas ersetzen, das du eingerichtet hast:
replace-key = Deinen Schlüssel „{ $name }“ für { $address } ersetzen. Der gespeicherte geht verloren.
replace-address = „{ $name }“ von { $old } nach { $new } verlegen. Frühere Chats bleiben bei der alten Adresse.
replace-server = Deinen MCP-Server „{ $name }“ ersetzen. Seine bisherigen Einstellungen und Geheimnisse weichen den neuen.
replace-unconfirmed = „{ $name }“ ist schon eingerichtet. { $cause } Auf der Kommandozeile ersetzt --yes es ohne Nachfrage.
loosen-unsandboxed = Dies einmal außerhalb der Sandbox ausführen, wo es deine anderen Dateien lesen und ändern kann, auch sensible, deine anderen Programme erreicht und sich mit jedem Host verbinden kann, auch mit gesperrten: { $command }
loosen-reset = Alle Berechtigungen zurücksetzen: Jede Sperre, jede Freigabe, jedes Muster für sensible Dateien, jede Ordnereinstellung und jeder MCP-Server samt seinen Geheimnissen wird entfernt.

## The profile

profile-no-home = Snotra findet deinen Benutzerordner nicht. Setze HOME.
profile-io = Snotra kann { $path } nicht verwenden: { $cause }
profile-unstorable = Das lässt sich nicht speichern: { $cause }
profile-newer = { $path } stammt von einem neueren Snotra (Format { $version }). Bitte aktualisiere Snotra.
profile-changed-meanwhile = Die Berechtigungen haben sich geändert, während du bestätigt hast. Bitte versuche es noch einmal.
trust-locked = Der Schlüsselbund des Systems ist gesperrt oder nicht erreichbar, deshalb lassen sich deine gespeicherten Berechtigungen nicht prüfen. Bis er wieder da ist, gelten die Sperren, ruhen die Freigaben und fragt jeder Aufruf nach. Nichts wurde zurückgesetzt.
trust-broken = Deinen gespeicherten Berechtigungen ist nicht zu trauen: { $cause }. Lesbare Sperren gelten weiter, Freigaben sind ungültig und jeder Aufruf fragt nach. Führe „snotra permissions reset“ aus oder setze sie unter Einstellungen › Tools & Sicherheit zurück.
trust-cause-signature = { $path } wurde außerhalb von Snotra geändert
trust-cause-missing = { $path } fehlt
trust-cause-key = ihr Signaturschlüssel fehlt
trust-cause-unreadable = { $path } lässt sich nicht lesen ({ $cause })

key-locked = Der Schlüsselbund des Systems ist gesperrt oder nicht erreichbar ({ $cause }). Entsperre ihn und versuche es noch einmal; nichts wurde geändert.
key-other-address = Dein Schlüssel „{ $name }“ gehört zu { $known } und wird nicht an { $address } gesendet. Um ihn dorthin zu senden, führe „snotra key move { $name } { $address }“ aus.
key-no-address = Dein Schlüssel „{ $name }“ ist für { $address } nicht bestätigt. Um ihn dorthin zu senden, führe „snotra key move { $name } { $address }“ aus.
key-empty = Der Schlüssel ist leer.
key-unknown = Es gibt keinen gespeicherten Schlüssel „{ $name }“.
key-bad-name = Snotra nutzt keinen Schlüssel „{ $name }“. Die Namen sind: { $names }. Gib für einen eigenen Server auch seine Adresse an.
key-needs-address = Der Schlüssel „{ $name }“ braucht die Adresse, an die er gesendet werden darf.
key-not-alone = Das ist mehr als ein Schlüssel. Gib ihn allein an, in einer Zeile, ohne Namen und Anführungszeichen.

## The six rows

row-off = aus
row-why-every-time = Fragt jedes Mal.
row-why-grants = Fragt, wenn keine Freigabe gilt.
row-note-scripts = Eine Sperre für einen Befehl kann nicht in ein Skript hineinsehen.
row-note-history = Die Git-Historie enthält Dateien, die diese Sperre nennt. Darum ist sie für Skripte geschlossen, und Git-Befehle, die sie ausgeben könnten, fragen nach.
row-note-real = Das führt zu { $pattern }, was ebenfalls gesperrt ist.
row-why-sensitive = Fragt bei jeder Datei und nennt den Empfänger.

folder-none = Es ist kein Ordner geöffnet.
chat-not-open = Der Chat { $chat } ist nicht geöffnet.
