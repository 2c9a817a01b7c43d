from corefnb.cli import main

raise SystemExit(main())
