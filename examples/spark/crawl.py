"""Run a namu command over many WARC files on Spark.

    spark-submit crawl.py LIST OUT namu extract --each a --field url=@href

LIST has one path a line. OUT becomes a folder of text files that hold, in the
order of LIST, the lines that the command prints. Every executor needs namu in
the same place as the driver, and must be able to read the paths.
"""

import os
import shlex
import sys

from pyspark import SparkContext


def main(listing, out, *command):
    with open(listing, encoding="utf-8-sig") as lines:
        paths = [line.strip() for line in lines if line.strip()]

    # pipe() writes a task's one path to standard input. Spark runs a task on each
    # core, so namu keeps to one. Status 1 is "no match", which is no failure.
    script = f'read -r path; {shlex.join(command)} --jobs 1 -- "$path"; test $? -le 1'
    with SparkContext(appName="namu") as spark:
        spark.parallelize(paths, len(paths)).pipe(
            shlex.join(["sh", "-c", script]),
            env={"PATH": os.environ["PATH"]},  # pipe() passes on no environment by itself
            checkCode=True,
        ).saveAsTextFile(out)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
