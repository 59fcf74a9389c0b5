"""The zips that take a class's feedback back to its platform in one upload."""

import io
import zipfile
from collections.abc import Iterable

from grader.classroom.platform import Returned, find_platform
from grader.model.doubts import Topic

_LEFT_OUT = "The feedback zip cannot hold their type of file. Send them their page in feedback/."


def feedback_zips(returned: Iterable[Returned]) -> dict[str, bytes]:
    """The zips by file name, the same each time. A student whom one leaves out gets a doubt."""
    buffers: dict[str, io.BytesIO] = {}
    archives: dict[str, zipfile.ZipFile] = {}
    for each in returned:
        for platform, name in each.student.feedback_names.items():
            if member := find_platform(platform).feedback(name, each):
                if platform not in archives:
                    buffers[platform] = io.BytesIO()
                    archives[platform] = zipfile.ZipFile(buffers[platform], "w")
                add_member(archives[platform], *member)
            else:
                each.student.doubt(Topic.UPLOAD, _LEFT_OUT)
    for archive in archives.values():
        archive.close()
    return {f"{platform}-feedback.zip": buffer.getvalue() for platform, buffer in buffers.items()}


def add_member(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
