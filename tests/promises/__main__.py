"""Record the promises that are new, and write docs/api.md again. A promise is withdrawn only by deleting its line."""

import os
import tempfile

from tests.promises.reference import PAGE, reference
from tests.promises.surface import PARTS, RECORDED, promises, recorded

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KIBITZ_HOME"] = home
        kept, earlier = set().union(*map(promises, PARTS)), recorded()
    RECORDED.write_text("".join(f"{line}\n" for line in sorted(earlier | kept)), "utf-8")
    PAGE.write_text(reference(), "utf-8")
    print(f"{len(kept - earlier)} new promises.", *(f"Broken: {line}" for line in sorted(earlier - kept)), sep="\n")
