from contextlib import closing, contextmanager

import pytest
from servers import FakeExtractor

from modeling_rapl.io.reading import read_documents
from modeling_rapl.server.annotation.files import ProjectFiles
from modeling_rapl.server.annotation.project import Project
from modeling_rapl.server.annotation.routes import create_annotation_app
from modeling_rapl.server.guards import AccessPolicy


@pytest.fixture
def support_path(tmp_path):
    return tmp_path / "support.jsonl"


@pytest.fixture
def extractor():
    companies = dict.fromkeys(["Lego", "Sony", "Bosch"], "Company")
    return FakeExtractor(companies | dict.fromkeys(["Billund", "Tokyo", "Nagoya", "Gerlingen"], "City"))


@pytest.fixture
def open_annotation_app(support_path, extractor):
    @contextmanager
    def open_app(documents, token=None, path=support_path, load_extractor=lambda: extractor, relations=None):
        with closing(ProjectFiles(path)) as files:
            project = Project(read_documents(documents), files, relations)
            yield create_annotation_app(project, load_extractor, AccessPolicy(token=token))

    return open_app
