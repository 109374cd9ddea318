appId: dev.confdesk.desktop
copyright: The Confdesk authors
# No build is signed, and each file's name says so.
artifactName: ${productName}-${version}-${os}-${arch}-unsigned.${ext}
directories:
  output: release
  buildResources: build/icons
icon: dist/icons/app.png
publish: null

# Every library, sql.js's WebAssembly included, is inside the bundle.
files:
  - dist/**
  - '!dist/types'
  - '!dist/cli.js'
  - LICENSE
extraMetadata:
  main: dist/desktop.js
npmRebuild: false
# Threads cannot load from the archive. The manifest beside them marks them as ES modules.
asarUnpack:
  - dist/*.worker.js
  - dist/package.json
extraResources:
  - from: dist/THIRD-PARTY-NOTICES.txt
    to: THIRD-PARTY-NOTICES.txt

# wasmTrapHandlers keeps its default, on, which sql.js needs for speed.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # We keep no cookies, and their encryption prompts for the macOS keychain.
  enableCookieEncryption: false
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Development
  # `confdesk` is the command line's name.
  executableName: confdesk-desktop
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.developer-tools
  # Apple silicon runs nothing without a signature, so this is an ad-hoc one.
  identity: '-'
  hardenedRuntime: false
  extendInfo:
    # App Nap would delay the answers to long polls while the window is closed.
    NSAppSleepDisabled: true
    # Without it, macOS 15 blocks a Nacos on the local network and does not ask.
    NSLocalNetworkUsageDescription: Confdesk connects to the Nacos servers that you add, and serves teammates when you share it.
