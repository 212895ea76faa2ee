; Installs for one user, with no administrator. package.py supplies each ${NAME} that is not defined here.
; /S is silent, and /D=FOLDER, given last, chooses the folder. Status 2 means that nothing was changed.
Target ${STUB}
Name "${NAME}"
OutFile "${TARGET}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32
BrandingText "${NAME} ${VERSION}"

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "Uninstall.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\${PACKAGE}"
!define KIND "StarguildDesktop.Export"
!define CLASSES "Software\Classes"

InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion ${NUMBERS}
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey LegalCopyright "${PUBLISHER}, MIT licence"

!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "${NAME} will be installed for you alone, in this folder. \
    Your campaigns are kept elsewhere, and upgrading or uninstalling leaves them as they are."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed from this folder. Your campaigns will be kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro GiveUp
    SetErrorLevel 2
    Quit
!macroend

; A running program cannot be opened for writing.
!macro WaitUntilClosed file
    ${DoWhile} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION \
            "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            !insertmacro GiveUp
        ${EndIf}
    ${Loop}
!macroend

!macro WaitForApp folder
    !insertmacro WaitUntilClosed "${folder}\${NAME}.exe"
    !insertmacro WaitUntilClosed "${folder}\starguild.exe"
!macroend

!macro RefreshExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; NSIS swaps an impossible /D folder for the default without a word. Keep it, so that it is refused.
Function .onInit
    System::Call "kernel32::GetCommandLine() t .r0"
    ClearErrors
    ${WordFindS} $0 " /D=" "E+1}" $1
    ${IfNot} ${Errors}
        StrCpy $INSTDIR $1
    ${EndIf}
FunctionEnd

Section
    ; Before the old version goes, be sure that the new one can be written.
    !insertmacro WaitForApp $INSTDIR
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "$INSTDIR cannot be written to. Run this again and choose another folder." /SD IDOK
        !insertmacro GiveUp
    ${EndIf}
    Delete $0

    ; The old version removes its own files, so none is left to be loaded by the new one.
    ReadRegStr $1 HKCU "${LISTING}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
        !insertmacro WaitForApp $1
        DetailPrint "Removing the earlier version"
        ExecWait '"$1\${UNINSTALLER}" /S _?=$1'
        Delete "$1\${UNINSTALLER}"
        RMDir $1
    ${EndIf}

    SetOutPath $INSTDIR
    File /r "${FILES}"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}" "" "" 0 SW_SHOWNORMAL "" "${SUMMARY}"

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${FILE_KIND}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro RefreshExplorer
SectionEnd

Section Uninstall
    !insertmacro WaitForApp $INSTDIR
    !include "${REMOVALS}"
    Delete "$INSTDIR\${UNINSTALLER}"
    SetOutPath $TEMP
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${LISTING}"
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
    ${If} $0 == "${KIND}"
        DeleteRegKey HKCU "${CLASSES}\.${EXTENSION}"
    ${EndIf}
    !insertmacro RefreshExplorer
SectionEnd
