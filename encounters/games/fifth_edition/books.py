"""The System Reference Documents, whose monsters `gmscreen import` can fetch."""

from encounters.files.importer import Book, Download

# Each address names a commit, so that its file never changes.
_SRD = "https://raw.githubusercontent.com/downfallx/dnd-5e-srd-markdown/1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4"
_SRD_2014 = "https://raw.githubusercontent.com/5e-bits/5e-database/bfd3db4bcc31699cce703b46feb9af3f0ff08999"

BOOKS = (
    Book(
        name="srd",
        title="the SRD's 330 monsters",
        label="2024",
        files=(
            Download(f"{_SRD}/monsters-A-Z.md", "7ed4f82bc5991ac6aeebcd894e75872c8f4ce2b13fb22fe68838dc3ecd9ddfaa"),
            Download(f"{_SRD}/animals.md", "c42082103eb868c5b8b2f6c0cbdcc8146545c149cfc7af32524f9938eed658f9"),
        ),
        # The licence asks for these very words.
        notice=(
            "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the Coast "
            "LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons "
            "Attribution 4.0 International License, available at "
            "https://creativecommons.org/licenses/by/4.0/legalcode."
        ),
    ),
    Book(
        name="srd-2014",
        title="the 2014 SRD's 334 monsters",
        label="2014",
        files=(
            Download(
                f"{_SRD_2014}/src/2014/en/5e-SRD-Monsters.json",
                "cbf1b6d0a94f6e13afd1480d647d288c61ba0ddc3d3a7842d1501852dc954237",
            ),
        ),
        notice=(
            "These monsters are from the System Reference Document 5.1, by way of 5e-bits/5e-database. They are "
            "Open Game Content, under the Open Game License 1.0a."
        ),
    ),
)
