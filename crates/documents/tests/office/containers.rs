//! Mails and archives.

use std::io::{Cursor, Write};

use documents::{Error, MOST_MEMBERS, Request, Wanted};

use super::{assert_has, member, read, zip};
use crate::text;

pub fn a_mail_shows_its_text_and_keeps_its_attachments() {
    let mail = b"From: =?iso-8859-1?Q?J=F6rg?= <joerg@example.com>\nTo: a@example.com, b@example.com\n\
        Date: Fri, 1 Mar 2024 14:05:00 +0100\nSubject: =?utf-8?B?R3LDvMOfZQ==?=\n\
        Content-Type: multipart/mixed; boundary=a\n\n\
        --a\nContent-Type: multipart/alternative; boundary=b\n\n\
        --b\n\nSee the HTML.\n\
        --b\nContent-Type: text/html; charset=iso-8859-1\n\n\
        <style>p{}</style><table><tr><td><p>K\xe4se <s>100</s>80 <a href='https://example.com/'>hier</a></p>\
        <div style='display: none'>Unsichtbar</div>\
        <table><tr><td rowspan=2>A<td>1<tr><td>2</table></table>\n--b--\n\
        --a\nContent-Type: text/csv; name=liste.csv\nContent-Transfer-Encoding: quoted-printable\n\nK=E4se\n\
        --a\nContent-Type: text/plain\nContent-Disposition: inline; filename=notiz.txt\n\nNur als Datei\n\
        --a\nContent-Type: message/rfc822\n\nSubject: Alt/Neu\n\nFrueher\n--a--\n";
    let expected = [
        "From: Jörg <joerg@example.com>\nTo: a@example.com, b@example.com\nDate: Fri, 1 Mar 2024 14:05:00 +0100\nSubject: Grüße\n",
        "[Attachment] liste.csv (4 bytes)\n[Attachment] notiz.txt (13 bytes)\n[Attachment] Alt_Neu.eml (",
        "Käse ~~100~~80 [hier](https://example.com/)\n[hidden: Unsichtbar]\n\n| A | 1 |\n| --- | --- |\n| [merged] | 2 |",
    ];
    let shown = text(mail).unwrap();
    assert_has(&shown, &expected);
    assert!(!shown.contains("See the HTML") && !shown.contains("Nur als Datei"), "{shown}");
    assert_eq!(member(mail, "liste.csv").unwrap(), b"K\xe4se");
    assert_eq!(text(&member(mail, "Alt_Neu.eml").unwrap()).unwrap(), "Subject: Alt/Neu\n\nFrueher\n");
}

pub fn an_outlook_mail_has_a_mail_attached() {
    let wide = |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let number = |lead: usize, property: u16, value: u64| {
        [&vec![0; lead + 2][..], &property.to_le_bytes(), &[0; 4], &value.to_le_bytes()].concat()
    };
    let (copied, file, inner) = (
        "__recip_version1.0_#00000000",
        "__attach_version1.0_#00000000",
        "__attach_version1.0_#00000001/__substg1.0_3701000D",
    );
    let mut mail = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    for (storage, stream, bytes) in [
        ("", "__properties_version1.0", number(32, 0x3ffd, 1251)),
        ("", "__substg1.0_0037001E", b"\xc4\xe0".to_vec()),
        ("", "__substg1.0_1000001F", wide("Grüße\r\nAda")),
        (copied, "__properties_version1.0", number(8, 0x0c15, 2)),
        (copied, "__substg1.0_39FE001F", wide("bob@example.com")),
        (file, "__substg1.0_3707001F", wide("März.txt")),
        (file, "__substg1.0_37010102", b"Inhalt".to_vec()),
        (inner, "__properties_version1.0", number(24, 0x0039, 133_537_248_000_000_000)),
        (inner, "__substg1.0_0037001F", wide("Alt")),
        (inner, "__substg1.0_10090102", compressed_rtf::compress_rtf(r"{\rtf1 Fr\'fcher}").unwrap()),
    ] {
        mail.create_storage_all(format!("/{storage}")).unwrap();
        mail.create_stream(format!("/{storage}/{stream}")).unwrap().write_all(&bytes).unwrap();
    }
    let mail = mail.into_inner().into_inner();
    let headers = "Cc: bob@example.com\nSubject: Да\n[Attachment] März.txt (6 bytes)\n[Attachment] Alt.msg (";
    assert_has(&text(&mail).unwrap(), &[headers, "\n\nGrüße\nAda\n"]);
    assert_eq!(member(&mail, "März.txt").unwrap(), b"Inhalt");
    assert_eq!(
        text(&member(&mail, "Alt.msg").unwrap()).unwrap(),
        "Date: Fri, 1 Mar 2024 00:00:00 +0000\nSubject: Alt\n\nFrüher\n"
    );
}

pub fn members_get_safe_names_of_their_own() {
    let given = ["../a", "/A", "C:\\b\\.env. ", "x\ny", "..", "__MACOSX/._a", "Ma\u{308}rz"];
    let archive = zip(&given.map(|name| (name, name.as_bytes())));
    let names =
        documents::members(&archive, "a.zip", Wanted::Names).unwrap().into_iter().map(|member| member.name);
    assert_eq!(Vec::from_iter(names), ["a", "copy-2/A", "C_/b/.env", "x_y", "unnamed", "Ma\u{308}rz"]);
    assert_eq!(member(&archive, "März").unwrap(), given[6].as_bytes());
    assert_eq!(
        text(&archive).unwrap().lines().filter_map(documents::listed_member).nth(2),
        Some("C_/b/.env")
    );
}

pub fn a_member_past_a_limit_is_refused() {
    // The directory of a ZIP file gives a member's flags 8 bytes into its record, and its size after 24.
    let with = |offset: usize, field: &[u8]| {
        let mut archive = zip(&[("a", b"12345")]);
        let record = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        archive[record + offset..][..field.len()].copy_from_slice(field);
        member(&archive, "a")
    };
    let stated = |size: u32| with(24, &size.to_le_bytes());
    assert_eq!([stated(5), stated(4)], [Ok(b"12345".to_vec()), Err(Error::Damaged)]);
    assert_eq!([stated(256 << 20), stated((256 << 20) + 1)], [Err(Error::Damaged), Err(Error::TooLarge)]);
    assert_eq!(with(8, &[1]), Err(Error::Encrypted));

    let names: Vec<String> = (0..=MOST_MEMBERS).map(|number| number.to_string()).collect();
    let listed =
        |names: &[String]| text(&zip(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..])))));
    assert!(listed(&names[1..]).is_ok() && matches!(listed(&names), Err(Error::Explained(_))));
}

pub fn only_its_password_opens_an_encrypted_file() {
    let with = |password: &str| Request { password: Some(password.into()), ..Request::default() };
    // The workbook is encrypted in the agile way, and the letter in the standard one.
    for (name, part) in [("encrypted.xlsx", "| Anteil | 25.6% |"), ("encrypted.docx", "Notice: three months")]
    {
        let file = crate::sample(name);
        assert!(documents::takes_password(name.as_ref(), &file));
        assert_has(&read(&file, with("password")).unwrap(), &[part]);
        assert_eq!(read(&file, with("Password")), Err(Error::Encrypted));
    }
    let archive = crate::sample("encrypted.zip");
    let lease = |password| {
        documents::unlocked_members(&archive, "a.zip", Wanted::All, password).unwrap().remove(0).bytes
    };
    assert_eq!(lease(Some("password")), Ok(b"Notice: three months\n".to_vec()));
    assert_eq!([lease(None), lease(Some("Password"))], [Err(Error::Encrypted), Err(Error::Encrypted)]);
}
