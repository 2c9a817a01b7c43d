"""spaCy and Dask."""

import joblib
import spacy
from distributed import Client, LocalCluster

import corefnb as cn
from corefnb.study.corpora import load


def test_spacy_by_entry_point(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("corefnb")
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        doc = pipeline("Ada sold her boat.\n\nIt  leaked.")
        found = {key: [span.text for span in spans] for key, spans in doc.spans.items()}
        assert found == {"coref_clusters_1": ["Ada", "her"], "coref_clusters_2": ["her boat", "It"]}
    assert not nlp("").spans


def test_a_dask_cluster_gives_the_same_chains():
    texts = [doc.text for doc in load("samples")]
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, joblib.parallel_config("dask"):
        found = list(cn.resolve_many(texts, jobs=-1))
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert [r.chains for r in found] == [r.chains for r in cn.resolve_many(texts)]
