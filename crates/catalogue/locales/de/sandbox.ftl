## Befehle, als Schritte und auf Karten

command-run = { $command } ausführen
command-run-python = Python ausführen: { $code }
command-sandboxed = Das läuft in der Sandbox: Es kann diesen Ordner lesen und ändern, deine übrigen Dateien aber nicht, und geht nur ins Netz, wo deine Regeln oder eine weitere Karte es erlauben. Änderungen an deinen Dateien lassen sich rückgängig machen.
command-claim = Das Modell sagt (ungeprüft):
command-sandboxed-partly = Er läuft in einer schwächeren Sandbox. Wie du die volle bekommst, steht unter Einstellungen › Tools & Sicherheit oder in „snotra doctor“.
command-unsandboxed = Er läuft außerhalb der Sandbox, mit deinen Dateien, Anmeldungen und deinem Netzwerk. Snotras Profil und gesperrte Pfade bleiben verborgen, Skills schreibgeschützt.
command-unsandboxed-wholly = Er läuft außerhalb der Sandbox, mit deinen Dateien, Anmeldungen und deinem Netzwerk. Auf diesem Computer gehören dazu auch Snotras Profil, gesperrte Pfade und Skills.
command-no-sandbox = Auf diesem Computer funktioniert keine Sandbox, also kann er alles, was du kannst. Warum, steht unter Einstellungen › Tools & Sicherheit oder in „snotra doctor“.
command-held-by-git =
    { $count ->
        [one] Er kann eine sensible Datei lesen, weil git sie schon enthält.
       *[other] Er kann { $count } sensible Dateien lesen, weil git sie schon enthält.
    }
command-in-background = Er läuft im Hintergrund weiter, bis er gestoppt oder der Chat geschlossen wird.
command-in-directory = Er startet in { $path }.
command-reads = Er darf { $path } lesen.
command-writes = Er darf { $path } lesen und ändern.
command-repository = Er darf das ganze Repository in { $path } lesen und dort committen. Hooks und Konfiguration von git bleiben geschützt.
command-connects = Er darf sich mit Port { $port } dieses Computers verbinden.
command-serves = Er ist unter localhost:{ $port } erreichbar, nur von diesem Computer aus.
command-connect = Mit { $endpoint } verbinden
command-connect-by = Dieser Schritt will sich verbinden: { $title }
command-registry-file = Die Paket-Registry in deiner Datei { $path } sieht er nicht. So erhalten die Befehle dieses Ordners sie: snotra permissions sandbox path add { $path }
command-registry-variable = Die Paket-Registry in deiner Variablen { $name } sieht er nicht. So erhalten die Befehle dieses Ordners sie: snotra permissions sandbox variable add { $name }

## A command that may only look is about to change something

command-looking-paused = Dieser Befehl ist kurz vor dieser Änderung angehalten. Erlaubst du sie einmal, fragt er bei anderen Dateien erneut.
command-looking-write = { $path } ändern
command-looking-directory = Ordner { $path } und Dateien darin anlegen
command-looking-date = Datum von { $path } ändern
command-looking-mode = Zugriffsrechte oder Attribute von { $path } ändern
command-looking-replace = { $to } durch { $from } ersetzen
command-looking-exchange = { $one } und { $other } vertauschen
command-looking-link = { $from } den weiteren Namen { $to } geben
command-looking-git = Die Aufzeichnungen von git in { $path } ändern, etwa Commits und Branches

## Wie ein Befehl endete

command-not-started = nicht gestartet
command-exit = Exit-Status { $status }
command-timed-out = nach { $seconds } s gestoppt
command-stopped = gestoppt
command-stopped-by-rules = gestoppt, weil die Regeln verschärft wurden
command-in-private-home = was es neben den Ordner gelegt hat, liegt nur in der Sandbox
command-stopped-by-mark = gestoppt, weil er mit einem Host verbunden war und der Chat jetzt sensible Daten enthält
command-stopped-by-planning = gestoppt, weil er Dateien ändern könnte und der Chat jetzt plant
command-stopped-by-file = gestoppt, weil eine Datei aufgetaucht ist, die er nicht lesen darf

## Jobs

command-job-started = Job { $id }
command-job-look = Job { $id } ansehen
command-job-stop = Job { $id } stoppen
command-job-ended = Job { $id } ({ $title }) wurde { $why }.

## snotra exec

exec-no-program = In der Sandbox gibt es kein Programm „{ $program }“. Es muss im Ordner oder in deinem PATH liegen.
exec-failed = Das Programm ist nicht gestartet ({ $cause }).
exec-no-sandbox = Auf diesem Computer funktioniert keine Sandbox, also wurde nichts ausgeführt. „snotra doctor“ sagt dir, warum.

## snotra doctor

doctor-sandbox = Sandbox
doctor-namespaces = Linux-Namespaces und seccomp
doctor-landlock = Landlock und seccomp
doctor-seatbelt = Seatbelt
doctor-sandbox-whole = { $backend }. Befehle sehen den Ordner und deine Toolchains, können gesperrte und sensible Dateien nicht lesen, geschützte nicht ändern und verbinden sich nur über Snotra.
doctor-sandbox-partly = { $backend }. Befehle fragen vorher, auch in Auto, wo immer sie das betrifft:
doctor-sandbox-none = Hier funktioniert keine. Befehle können alles, was du kannst, also fragt jeder, auch in Auto.
doctor-self-test-failed = Der Selbsttest von { $backend } ist fehlgeschlagen: { $cause }
doctor-gap-outside = Sie erreichen Dateien außerhalb des Ordners.
doctor-gap-hidden = Sie können gesperrte und sensible Dateien im Ordner lesen.
doctor-gap-read-only = Sie können Skills, Hooks und Konfiguration von git und gesperrte Dateien im Ordner ändern.
doctor-gap-network = Sie können sich am Proxy vorbei verbinden.
doctor-gap-processes = Sie können deinen anderen Programmen Signale senden.
doctor-remedy-apparmor = AppArmor verwehrt Snotra User-Namespaces. Erlaube sie für dieses eine Programm:
doctor-remedy-sysctl = User-Namespaces sind ausgeschaltet. Schalte sie ein:
doctor-remedy-kernel = Die volle Sandbox braucht Linux 5.12 oder neuer, hier läuft { $version }. Aktualisiere das System.
doctor-remedy-container = Etwas um Snotra herum verbietet User-Namespaces, vermutlich ein Container oder eine andere Sandbox. Starte Snotra außerhalb, oder starte den Container mit:
doctor-remedy-seatbelt = Seatbelt startet nicht in einer anderen Sandbox. Starte Snotra aus dem Terminal oder dem Finder.
doctor-remedy-windows = Für Windows hat Snotra noch keine Sandbox. Die volle bekommst du, wenn du Snotra in WSL 2 startest.
doctor-sandbox-off = Die Sandbox ist für diesen Ordner ausgeschaltet.
doctor-remedy-sandbox-off = Schalte sie mit „snotra permissions sandbox on“ ein.

doctor-permissions = Berechtigungen
doctor-permissions-signed = Ihre Signatur stimmt.
doctor-permissions-doubted = Sie sind nicht vertrauenswürdig.

doctor-keys = Schlüssel
doctor-keys-unreadable = Sie lassen sich nicht lesen.
doctor-keys-keyring = Sie liegen im Schlüsselbund des Systems.
doctor-keys-files = Es gibt keinen Schlüsselbund, also liegen sie in Dateien in { $path }, die nur du lesen kannst.

doctor-dialog = Systemdialog
doctor-dialog-there = Er kann angezeigt werden.
doctor-dialog-missing = Er kann hier nicht angezeigt werden. Regeln lassen sich dann nur in einem Terminal lockern.
doctor-remedy-dialog = Für das Fenster oder einen Editor starte Snotra in einer Desktop-Sitzung und installiere unter Linux zenity.

doctor-trash = Papierkorb
doctor-trash-there = Er nimmt Kopien von Dateien auf, die ersetzt oder gelöscht werden.
doctor-trash-missing = Er kann keine Kopien aufnehmen, also fragt Ersetzen oder Löschen jedes Mal, außer in Auto.
doctor-remedy-trash = Sorge dafür, dass dein Papierkorb ein Ordner ist, in den du schreiben kannst (unter Linux: ~/.local/share/Trash).

doctor-history = Gesperrte Dateien
doctor-history-clean = Die Git-Historie enthält keine davon.
doctor-history-holds = Die Git-Historie enthält diese; darum ist sie für Skripte geschlossen, und viele Git-Befehle fragen nach: { $paths }
doctor-remedy-history = Entferne die Dateien mit „git filter-repo“ daraus.
doctor-remedy-profile = Schaffe Platz auf dem Datenträger oder gib dir dort Schreibrechte, oder setze SNOTRA_HOME auf einen anderen Ort. Führe dies dann noch einmal aus.
doctor-profile = Profil
