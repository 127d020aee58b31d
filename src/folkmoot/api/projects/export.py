"""A project as one ZIP file, in which `study/` is the folder that the command would have made."""

import json
import zipfile
from pathlib import Path

from folkmoot.api.making.settled import read_settled
from folkmoot.api.projects.exchanges import history
from folkmoot.api.projects.project import DOCUMENTS, STUDY_FOLDER, NotReadyError, StudyProject
from folkmoot.api.projects.status import standing
from folkmoot.store.database import database_image
from folkmoot.study.folder import SCENARIO

_UNRUN = f"{STUDY_FOLDER}/scenario.edited.toml"
_ALL = -1


def export(project: StudyProject, target: Path) -> None:
    """Edits that were not run lie beside the scenario that was, so that the study verifies."""
    with project.changing(), zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        if "export" not in (found := standing(project)).can:
            raise NotReadyError("The study has no cast, or is at work. Pause it, or let it end.")
        for path in sorted((project.folder / DOCUMENTS).iterdir()):
            archive.write(path, f"{DOCUMENTS}/{path.name}")
        for path in sorted(filter(Path.is_file, project.study.rglob("*"))):
            name = path.relative_to(project.folder).as_posix()
            if "/." in name or name.endswith(".db-journal"):
                continue
            if path.suffix == ".db":  # A question may be writing to it.
                archive.writestr(name, database_image(path))
            elif path == project.study / SCENARIO and found.edited and found.has_report:
                archive.write(path, _UNRUN)
                archive.writestr(name, read_settled(project.study).text)
            else:
                archive.write(path, name)
        asked = [each.model_dump(mode="json") for each in history(project, None, 0, _ALL)[0]]
        text = json.dumps({"format": 1, "exchanges": asked[::-1]}, ensure_ascii=False, indent=2)
        archive.writestr("exchanges.json", text + "\n")
