# Reading and searching documents.

reading-progress = Reading documents for the search
reading-not-searched =
    { $more ->
        [0] { $matches }; not searched: { $names }
       *[other] { $matches }; not searched: { $names } and { $more } more
    }
reading-pictures-not-searched =
    { $count ->
        [one] { $matches }; 1 picture not searched
       *[other] { $matches }; { $count } pictures not searched
    }
reading-pictures =
    { $count ->
        [one] 1 page as a picture
       *[other] { $count } pages as pictures
    }
reading-pictures-of = { $count } of { $all } pages as pictures
reading-locked = no password given
reading-unlocked = password given
reading-password-title = Password
reading-password = { $path } needs a password. If you enter it, the model gets the file's text, but never the password.
reading-password-again = That password does not open { $path }. Try again.

unpack-title = Unpack { $from } to { $to }
unpack-title-many = Unpack { $count } files or folders
unpack-column-file = New file
unpack-column-size = Size
unpack-some-left-out = { $count } unpacked, others left out
