set -e
cut='cut photo.jpg --pieces 20 --cells hex --tab-size 0.2 --seed 7 --title <Größe> --mask heart.svg --fit contain'
jigsvg $cut -o rust/puzzle.svg
jigsvg $cut -o rust/puzzle.html
jigsvg cut photo.jpg --grid 3x2 --static -o six.svg
jigsvg export six.svg --pieces rust/pieces --atlas rust/atlas.png --cut-lines rust/laser.svg --size 12in
jigsvg export six.svg --print rust/print.pdf --picture photo.jpg --cut-lines rust/laser.dxf --marks --size 5cm \
  --outlines rust/outlines --kerf 0.2 --least-neck 1 --json > rust.jsonl
jigsvg render chart.svg --scale 2 --fonts web -o rust/chart.png
jigsvg mask photo.jpg heart.svg --size 90x60 -o rust/masked.svg
for question in 'verify six.svg' 'check chart.svg' 'inspect chart.svg --select text' 'coverage chart.svg --rect 0,0,99,99 --background white' \
  'diff chart.svg heart.svg --ignore 0,0,9,9' 'collide heart.svg photo.jpg --threshold 9'; do
  jigsvg $question --json >> rust.jsonl || test $? = 1
done
