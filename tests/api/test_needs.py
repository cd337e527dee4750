from tests.pdfs import ROOT
from tests.server import final


def test_a_first_run_lists_its_downloads_before_it_starts(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "empty")
    result = cli("ask", "Who?", "--model", "local", "--no-rerank")  # the library is empty
    said = result.err.partition("Error")[0]
    assert "up to 8.2 GB" in said
    assert "6.2 GB  HuggingFaceTB/SmolLM3-3B" in said
    assert "ms-marco" not in said
    assert not (tmp_path / "empty").exists()


def test_a_later_run_lists_none(ask, monkeypatch):
    monkeypatch.setattr("reactcli.models.runtime.files_of", lambda model: [ROOT])
    assert "download" not in ask(final("NOT FOUND")).err
