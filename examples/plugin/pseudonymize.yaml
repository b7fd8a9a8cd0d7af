# Needs the plugin in src/; docs/components.md shows how to build it.
version: "3.0"

secrets:
  keys:
    salt: {key: salt}

input:
  - {name: customers, format: csv, path: customers.csv, options: {header: true}}

transformation:
  - name: shareable
    custom:
      from: customers
      component: pseudonymize
      options: {columns: "email|phone", salt: "{{secrets.salt}}"}

output:
  - {name: shareable, format: csv, path: out/customers.csv, mode: overwrite, options: {header: true}}
