import sys

from harf.commands.cli import main

sys.exit(main())
