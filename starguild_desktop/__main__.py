from starguild_desktop.cli import main

raise SystemExit(main())
