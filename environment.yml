# Installs Hexwright with Python and Pango, on Windows, macOS or Linux. In this folder, run:
#   conda env create --file environment.yml
#   conda activate hexwright
name: hexwright
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - git  # for `hexwright publish`
  # What WeasyPrint loads, and pip cannot bring.
  - pango
  - harfbuzz
  - fontconfig
  - glib
  # pip has no ready-made Numba for Intel Macs, nor pikepdf for older ones.
  - numba>=0.61
  - pikepdf>=10
  - pip:
      # Not editable: that needs the symlinks in builder/bundled, which a clone on Windows lacks.
      - .
