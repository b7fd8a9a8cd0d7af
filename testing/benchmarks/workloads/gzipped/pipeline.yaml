# Compressed JSON lines, filtered, to Parquet.
version: "3.0"
input:
  - {name: shipments, format: json, path: "${DATA}/shipments.jsonl.gz"}
transformation:
  - name: sent
    where: {from: shipments, filter: "carrier <> 'pickup'"}
  - name: parcels
    select: {from: sent, columns: [shipment_id, customer_id, carrier, country, grams, fee]}
output:
  - {name: parcels, format: parquet, path: "${OUT}/parcels.parquet"}
