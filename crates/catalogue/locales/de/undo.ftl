## Change sets

undo-files = { $count ->
    [one] 1 Datei
   *[other] { $count } Dateien
}
undo-summary-deleted = { $files } gelöscht
undo-summary-overwritten = { $files } überschrieben
undo-summary-changed = { $files } geändert
undo-summary-moved = { $files } verschoben
undo-summary-created = { $files } angelegt
undo-summary-ignored = { $count ->
    [one] 1 ignorierte oder erzeugte Datei
   *[other] { $count } ignorierte oder erzeugte Dateien
}{ $deleted ->
    [0] {""}
   *[other] {" "}({ $deleted } gelöscht)
}
undo-summary-set-aside = { $count ->
    [one] 1 Datei beiseitegelegt
   *[other] { $count } Dateien beiseitegelegt
}
undo-file-overwritten = überschrieben
undo-file-changed = geändert
undo-file-moved = verschoben
undo-more-files = … und { $count } weitere: snotra changes show { $number }
undo-more-diffs = Das sind die ersten { $count } Dateien. „snotra changes show“ listet alle auf, und „snotra diff --file“ zeigt jede einzelne.
undo-progress-reading = Ordner wird gelesen
undo-progress-copying = Ordner wird für „Rückgängig“ kopiert

## On a card

undo-outside = Änderungen außerhalb des Ordners und das Verschieben von dort lassen sich nicht rückgängig machen.
undo-uncovered = { $count ->
    [one] „Rückgängig“ deckt 1 Datei in diesem Ordner nicht ab: Sie ist zu groß, nicht lesbar oder nur in der Cloud.
   *[other] „Rückgängig“ deckt { $count } Dateien in diesem Ordner nicht ab: Für Kopien fehlt der Platz, oder sie sind nicht lesbar oder nur in der Cloud.
}
undo-keep-title = { $count ->
    [one] Änderung an { $path } behalten?
   *[other] Änderungen an { $count } geschützten Dateien behalten?
}
undo-keep-explained = Das ist schon geschehen, vielleicht durch dich. Wenn du ablehnst, kommt der frühere Stand zurück. Die Änderung wird beiseitegelegt, und du kannst sie wiederherstellen.
undo-keep-no-diff = Die Änderung an { $path } lässt sich nicht als Text zeigen.
undo-keep-unlisted = { $count } weitere Dateien werden nicht gezeigt.
undo-set-aside = { $count ->
    [one] Die Änderung an { $path } wurde beiseitegelegt.
   *[other] Die Änderungen an { $count } Dateien wurden beiseitegelegt.
} Du kannst das wiederherstellen (im Terminal: snotra redo { $number }).
undo-not-set-aside = { $path } ließ sich nicht beiseitelegen und ist weiterhin geändert. Sieh bitte selbst nach.

## Undo and redo

undo-done = { $count ->
    [0] Von Runde { $number } wurde nichts rückgängig gemacht.
    [one] Runde { $number } rückgängig gemacht: 1 Datei wiederhergestellt.
   *[other] Runde { $number } rückgängig gemacht: { $count } Dateien wiederhergestellt.
}
redo-done = { $count ->
    [one] Runde { $number } zurückgeholt: 1 Datei wiederhergestellt.
   *[other] Runde { $number } zurückgeholt: { $count } Dateien wiederhergestellt.
}
undo-done-unnumbered = { $count ->
    [0] Es wurde nichts wiederhergestellt.
    [one] 1 Datei wiederhergestellt.
   *[other] { $count } Dateien wiederhergestellt.
}
undo-conflict-in-use = { $count ->
    [one] { $path } ist in einem anderen Programm geöffnet, das die wiederhergestellte Datei überschreiben würde. Schließe sie dort zuerst.
   *[other] { $path } und weitere Dateien sind in anderen Programmen geöffnet, die sie wieder überschreiben würden. Schließe sie dort zuerst.
}
undo-conflict-later = { $turns ->
    [one] Runde { $numbers } hat
   *[other] Die Runden { $numbers } haben
} { $count ->
    [one] { $path }
   *[other] { $count } dieser Dateien
} seitdem noch einmal geändert. Du kannst { $turns ->
    [one] beide Runden
   *[other] alle diese Runden
} zusammen rückgängig machen.
undo-conflict-later-unnumbered = { $count ->
    [one] { $path } wurde
   *[other] { $count } dieser Dateien wurden
} seitdem noch einmal geändert. Du kannst { $turns ->
    [one] diese spätere Änderung
   *[other] diese späteren Änderungen
} mit rückgängig machen.
undo-conflict-edited = { $count ->
    [one] { $path } enthält womöglich eine Änderung, die nicht aus dieser Runde stammt.
   *[other] { $count } Dateien enthalten womöglich Änderungen, die nicht aus dieser Runde stammen.
}
undo-conflict-only-copy = { $count ->
    [one] { $path } ist womöglich die einzige Kopie von etwas: Nichts belegt, dass die Datei nur aus dieser Runde stammt.
   *[other] { $count } Dateien sind womöglich die einzige Kopie von etwas: Nichts belegt, dass sie nur aus dieser Runde stammen.
}
undo-conflict-reversible = Was du auch wählst, du kannst es zurücknehmen.
undo-still-open = { $path } ist noch in einem anderen Programm geöffnet. Schließe die Datei dort, ohne zu speichern.
undo-later-too = Was { $turns ->
    [one] Runde { $numbers } an diesen Dateien geändert hatte
   *[other] die Runden { $numbers } an diesen Dateien geändert hatten
}, ist auch rückgängig gemacht.
undo-later-too-unnumbered = { $turns ->
    [one] Die spätere Änderung ist
   *[other] Die späteren Änderungen sind
} auch rückgängig gemacht.
undo-risk-title = { $count ->
    [one] Fortfahren, obwohl { $path } verloren gehen kann?
   *[other] Fortfahren, obwohl { $count } Dateien verloren gehen können?
}
undo-risk-room = Schaffe Platz auf dem Laufwerk mit { $place }, damit mehr aufbewahrt werden kann.
undo-head-moved = Gits HEAD hat sich seit Beginn dieser Runde bewegt. Commits, die nicht aus dieser Runde stammen, bleiben, wie sie sind.
undo-conflict-git = Gits Branches oder Index haben sich seit dieser Runde geändert. Wenn du sie überschreibst, bleiben spätere Commits in Gits Reflog.
undo-git-stays = Gits Branches, Stash und Index bleiben, wie sie sind.
undo-git-no-commits = Gits Branches, Stash und Index ließen sich nicht wiederherstellen: Git hat Commits verworfen, die sie brauchen. War das eine spätere Runde, mach zuerst diese rückgängig.
undo-summary-git = Gits Branches oder Index geändert
undo-left-edited = { $path } bleibt, wie es ist.
undo-left-no-copy = { $path } ließ sich nicht wiederherstellen: Dafür gibt es keine Kopie. Falls ein Dateiwerkzeug es gelöscht hat, sieh im Papierkorb nach.
undo-left-would-be-lost = { $path } bleibt, wie es ist: Es lässt sich nicht kopieren und ginge verloren.
undo-left-not-empty = Das Verzeichnis { $path } bleibt: Es enthält andere Dateien.
undo-left-full = { $path } ließ sich nicht wiederherstellen: Der Datenträger ist voll. Schaffe Platz und versuche es noch einmal.
undo-left-failed = { $path } ließ sich nicht wiederherstellen: { $cause }
undo-left-more = { $count } weitere wurden nicht wiederhergestellt.

## Problems

undo-nothing = Es gibt nichts rückgängig zu machen.
undo-nothing-in-chat = Von diesem Chat bestehen keine Änderungen. „snotra changes“ listet die Runden des ganzen Ordners auf, und du kannst eine mit ihrer Nummer nennen.
undo-nothing-at = An { $path } gibt es nichts rückgängig zu machen.
redo-nothing = Es gibt nichts zurückzuholen.
redo-nothing-at = An { $path } gibt es nichts zurückzuholen.
undo-no-changes = Es gibt keine Änderungen zu zeigen.
undo-no-change-to = An { $path } gibt es keine Änderung zu zeigen.
undo-unknown-turn = Es gibt keine Runde { $turn }, die in diesem Ordner Dateien geändert hat. „snotra changes“ listet sie auf.
undo-not-discarded = Runde { $turn } lässt sich nicht verwerfen, solange einer ihrer Befehle läuft.
undo-error-full = Der Datenträger mit dem Journal für „Rückgängig“ ({ $place }) ist voll. Bis wieder Platz ist, werden keine Dateien geändert.
undo-error-newer = Ein neueres Snotra hat das Journal für „Rückgängig“ ({ $place }) geschrieben. Aktualisiere Snotra.
undo-error = Das Journal für „Rückgängig“ ({ $place }) ist nicht nutzbar: { $cause }. Wenn das so bleibt, verschiebe dieses Verzeichnis, um ein neues zu beginnen.
undo-history-title = Das Löschen der Git-Historie in { $path } beibehalten?
undo-history-explained = Der Befehl hat die Commits, Branches und Stashes dieses Repositorys gelöscht. Wenn du ablehnst, kommen sie zurück. Wenn du es erlaubst, holt auch „Rückgängig“ sie nicht zurück.
undo-history-back = Der Befehl hat die Git-Historie in { $path } gelöscht, und Snotra hat sie zurückgeholt.
undo-history-lost = Der Befehl hat die Git-Historie in { $path } gelöscht. Snotra kann sie nicht zurückholen, weil sein Profil auf einem anderen Laufwerk liegt oder dieses keine harten Links kennt.
command-paused-at-change = „{ $title }“ ist angehalten, bevor sich diese Datei ändert. Sie ist zu groß für das Journal, oder das Laufwerk ist voll.
undo-file-git = Branches oder Index
doctor-pauses = Befehle werden vor jeder Änderung angehalten, damit jede Datei zuerst gesichert wird.
doctor-copies-ahead = Befehle lassen sich hier nicht anhalten, deshalb wird der Ordner zum Rückgängigmachen vorab kopiert.
command-paused-at-attribute = „{ $title }“ ist angehalten, kurz bevor die Gruppe dieser Datei oder ein erweitertes Attribut, etwa ein Schlagwort, geändert oder entfernt wird. Das lässt sich nicht rückgängig machen.
command-over-processes = an der Grenze von { $most } Prozessen gestoppt (erhöhen mit { $variable })
command-over-memory = an der Grenze von { $most } MiB Arbeitsspeicher gestoppt (erhöhen mit { $variable })
command-over-temp = an der Grenze von { $most } MiB temporärer Dateien gestoppt (erhöhen mit { $variable })
undo-guard-title = { $count ->
    [one] Darf der Befehl { $path } schreiben?
   *[other] Darf der Befehl { $count } geschützte Dateien schreiben?
}
undo-guard-explained = Der Befehl ist angehalten, und das hier ist noch nicht geschrieben. Wenn du ablehnst, wird es beiseitegelegt, und du kannst es wiederherstellen.
undo-guard-no-diff = { $path } lässt sich nicht als Text zeigen.
undo-guard-last-card = Wenn du auch das erlaubst, schreibt der Befehl weitere geschützte Dateien ohne Halt. Du siehst sie gemeinsam, wenn er endet.
