import pytest

from tests.process.test_many_processes import sql


def one_message(install, command):
    done = install.run(command)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    return done.stderr


@pytest.mark.parametrize("command", ["sync_proxmox_docs", "mcp_stdio", "createsuperuser"])
def test_a_corrupt_database_is_named_and_kept(install, command):
    install.data_dir.mkdir()
    install.database.write_bytes(b"not a database" * 500)
    assert "move it aside" in one_message(install, command)
    assert install.database.read_bytes() == b"not a database" * 500


def test_a_truncated_database_is_named(offline_install):
    data = offline_install.database.read_bytes()
    offline_install.database.write_bytes(data[: len(data) // 2])
    assert "corrupt" in one_message(offline_install, "mcp_stdio")


def test_an_unwritable_data_directory_is_named(install):
    install.data_dir.write_bytes(b"a file in its place")
    assert "PROXMOX_DOC_DATA_DIR" in one_message(install, "sync_proxmox_docs")


def test_a_database_from_a_newer_release_is_left_alone(offline_install):
    sql(
        offline_install,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('docsindex', '9999_x', '')",
    )
    before = offline_install.database.read_bytes()
    assert "newer release" in one_message(offline_install, "mcp_stdio")
    assert offline_install.database.read_bytes() == before
