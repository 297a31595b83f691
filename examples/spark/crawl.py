"""Run a namu command over many WARC files on Spark.

    spark-submit crawl.py [--keep-going] LIST OUT namu markdown --main --format json

LIST has one path a line. OUT becomes a folder of text files that hold, in the
order of LIST, the lines that the command prints. Every executor needs namu in
the same place as the driver, and must be able to read the paths.
"""

import argparse
import os
import shlex

from pyspark import SparkContext


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep-going", action="store_true", help="let no unreadable page or archive fail the job")
    parser.add_argument("list")
    parser.add_argument("out")
    parser.add_argument("program")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    args = parser.parse_args()

    with open(args.list, encoding="utf-8-sig") as lines:
        paths = [line.strip() for line in lines if line.strip()]
    if not paths:
        parser.error(f"{args.list} names no files")

    # pipe() writes a task's one path to standard input. Spark runs a task on each
    # core, so namu keeps to one. Status 1 is "no match", which is no failure.
    command = shlex.join([args.program, *args.arguments])
    script = f'read -r path; {command} --jobs 1 -- "$path"; test $? -le {2 if args.keep_going else 1}'
    with SparkContext(appName="namu") as spark:
        spark.parallelize(paths, len(paths)).pipe(
            shlex.join(["sh", "-c", script]),
            env={"PATH": os.environ["PATH"]},  # pipe() passes on no environment by itself
            checkCode=True,
        ).saveAsTextFile(args.out)


if __name__ == "__main__":
    main()
