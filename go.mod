module github.com/namu-html/namu

go 1.26
