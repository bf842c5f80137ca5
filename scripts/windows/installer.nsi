; Installs for one user. Stories lie outside $INSTDIR, and only voice_game/cli/windows_installer.py
; ever touches them. The words come from each language's launcher.toml.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib ; LZMA is smaller, but takes many minutes to pack.
AllowSkipFiles off
OutFile "${STAGE}/packed.exe"
Name "$(name)"
BrandingText "voice-game ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\voice-game"

!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\voice-game"
; nsExec runs this with no console window.
!define STEP '"$INSTDIR\python\python.exe" -m voice_game.cli.windows_installer'
Var Home
Var Farewell

!define MUI_ICON "${STAGE}/icon.ico"
!define MUI_UNICON "${STAGE}/icon.ico"
!define MUI_WELCOMEPAGE_TITLE "$(name)"
!define MUI_WELCOMEPAGE_TEXT "$(welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(name)"
!define MUI_FINISHPAGE_TEXT "$(installed)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(open_now)"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenGame
!insertmacro MUI_PAGE_FINISH

!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(name)"
!define MUI_FINISHPAGE_TEXT "$Farewell"
!insertmacro MUI_UNPAGE_FINISH

!include "${STAGE}/words.nsh"

; Windows refuses to open a running program for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\python\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\python\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION "$(still_open)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveProgram
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(too_old)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function OpenGame
  SetOutPath "$PROFILE"
  Exec '"$INSTDIR\python\pythonw.exe" -I "$LOCALAPPDATA\voice-game-launcher\start.py"'
FunctionEnd

Section
  !insertmacro WaitUntilClosed python.exe
  !insertmacro WaitUntilClosed pythonw.exe
  !insertmacro RemoveProgram ; A file that a newer version has dropped must not stay.

  ; These come first, so that an installation that stops halfway can be removed.
  SetOutPath "$INSTDIR"
  File "${STAGE}/icon.ico"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName "$(name)"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  SetOutPath "$INSTDIR\licences"
  File /r "${STAGE}/licences/*"
  SetOutPath "$INSTDIR\python"
  File /r "${PYTHON}/*"
  SetOutPath "$INSTDIR\python\Lib\site-packages"
  File /r "${STAGE}/game/*"

  nsExec::ExecToLog '${STEP} add-icon'
  Pop $0
  ${If} $0 != 0
    SetDetailsView show
    MessageBox MB_ICONSTOP "$(no_icon)" /SD IDOK
    Abort
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed python.exe
  !insertmacro WaitUntilClosed pythonw.exe

  StrCpy $Home "$LOCALAPPDATA\voice-game" ; If Python is too damaged to say.
  InitPluginsDir
  nsExec::ExecToLog '${STEP} withdraw "$PLUGINSDIR\home.txt"'
  Pop $0
  ${If} $0 == 0
    FileOpen $0 "$PLUGINSDIR\home.txt" r
    FileReadUTF16LE $0 $Home
    FileClose $0
  ${EndIf}
  ${If} ${FileExists} "$Home\*.*"
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONQUESTION|MB_DEFBUTTON2 "$(erase)" /SD IDNO IDYES`
    nsExec::ExecToLog '${STEP} erase "$Home"'
    Pop $0
  ${EndIf}

  !insertmacro RemoveProgram
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${LISTING}"
  ${If} ${FileExists} "$Home\*.*"
    StrCpy $Farewell "$(stories_stay)"
  ${Else}
    StrCpy $Farewell "$(all_gone)"
  ${EndIf}
SectionEnd
