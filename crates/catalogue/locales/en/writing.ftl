## Writing and editing documents: facts on cards, and notes on steps

document-tracked = The changes are tracked, so you can accept or reject each in Word.
document-signed = This file is digitally signed. Changing it makes the signature invalid.
document-protected = Its author has protected this file against such changes. The protection stays on afterwards.
document-made-with = Made with { $paths }.
document-by-libreoffice = laid out by LibreOffice
document-by-snotra = in Snotra's own layout
reason-sealed = { $path } is signed or protected, so only you can decide to change it.
document-by-snotra-differs = in Snotra's own layout; some of it looks different or is left out
document-untracked = “Track Changes” is on in this file, but these changes are not tracked.
