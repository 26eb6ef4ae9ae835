import pytest

import riad
from studied import DUEL, FAIR, write_game


@pytest.fixture(scope="session")
def duel_folder(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("duel"), DUEL)


@pytest.fixture(scope="session")
def duel(duel_folder):
    return riad.load(duel_folder)


@pytest.fixture(scope="session")
def fair_folder(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("fair"), FAIR)


@pytest.fixture(scope="session")
def fair(fair_folder):
    return riad.load(fair_folder)
