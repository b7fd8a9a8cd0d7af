# Names, addresses and telephone numbers tidied.
version: "3.0"
input:
  - {name: requests, format: parquet, path: "${DATA}/requests.parquet"}
transformation:
  - name: recent
    where: {from: requests, filter: "request_id % 2 = 0"}
  - name: contacts
    select:
      from: recent
      columns:
        - request_id
        - "upper(regexp_replace(trim(caller), ' +', ' ')) as caller"
        - "coalesce(lower(trim(email)), 'unknown') as address"
        - "split_part(lower(trim(email)), '@', 2) as domain"
        - "regexp_replace(phone, '[^0-9]', '') as digits"
        - "substring(phone, 2, 3) as area"
output:
  - {name: contacts, format: parquet, path: "${OUT}/contacts.parquet"}
