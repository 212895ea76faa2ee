"""The .dmg in dist/. Run by name on a Mac, after packaging."""

import plistlib

from desktop import output, passes_self_test, plain_environment

from installer.product import DIST, NAME, VERSION, stem


def test_the_app_dragged_from_the_image_passes_its_self_test(tmp_path):
    volume, app = tmp_path / "volume", tmp_path / f"{NAME}.app"
    output("hdiutil", "attach", "-nobrowse", "-mountpoint", volume, DIST / f"{stem('macos')}.dmg")
    try:
        assert (volume / "THIRD-PARTY-NOTICES.txt").exists()
        output("ditto", volume / app.name, app)
    finally:
        output("hdiutil", "detach", "-force", volume)
    output("codesign", "--verify", "--deep", "--strict", app)
    info = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    assert info["CFBundleShortVersionString"] == VERSION
    program = app / "Contents/MacOS" / info["CFBundleExecutable"]
    assert passes_self_test(program, env=plain_environment(QT_QPA_PLATFORM="cocoa"), cwd=tmp_path)
