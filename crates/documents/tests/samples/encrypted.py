"""Makes a letter that is encrypted in Office 2007's way, and an archive. Needs zip, LibreOffice 7 and python3-uno."""
import pathlib
import subprocess
import tempfile
import time

import uno
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.connection import NoConnectException

here = pathlib.Path(__file__).resolve().parent
with tempfile.TemporaryDirectory() as scratch:
    lease = pathlib.Path(scratch, "lease.txt")
    lease.write_text("Notice: three months\n")
    subprocess.run(["zip", "-qj", "-P", "password", here / "encrypted.zip", lease], check=True)

    office = subprocess.Popen(["soffice", "--headless", f"-env:UserInstallation=file://{scratch}", "--accept=pipe,name=samples;urp"])
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while True:
        try:
            context = resolver.resolve("uno:pipe,name=samples;urp;StarOffice.ComponentContext")
            break
        except NoConnectException:
            time.sleep(0.5)
    desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
    letter = desktop.loadComponentFromURL("private:factory/swriter", "_blank", 0, ())
    letter.Text.String = "Notice: three months"
    lock = (NamedValue("CryptoType", "Standard"), NamedValue("OOXPassword", "password"))
    options = {"FilterName": "MS Word 2007 XML", "EncryptionData": uno.Any("[]com.sun.star.beans.NamedValue", lock)}
    letter.storeToURL((here / "encrypted.docx").as_uri(), [PropertyValue(Name=n, Value=v) for n, v in options.items()])
    letter.close(True)
    desktop.terminate()
    office.wait()
