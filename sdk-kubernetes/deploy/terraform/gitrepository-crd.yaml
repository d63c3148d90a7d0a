# Only for a cluster without Flux: it would replace Flux's own CRD. With no source-controller to publish an artifact,
# the controller reads each repository from its URL.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gitrepositories.source.toolkit.fluxcd.io
spec:
  group: source.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: GitRepository, listKind: GitRepositoryList, plural: gitrepositories, singular: gitrepository}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: URL, type: string, jsonPath: .spec.url}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              required: [url]
              properties:
                url: {type: string, pattern: "^(http|https|ssh)://"}
                interval: {type: string, description: For Flux. The controller polls every source at its own pace.}
                timeout: {type: string, description: The longest silence from the server. 60s if unset.}
                ref:
                  type: object
                  description: The first that is set of commit, name, tag and branch. The branch master if none is.
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    commit: {type: string}
                    name: {type: string}
                    tag: {type: string}
                    branch: {type: string}
                secretRef:
                  type: object
                  description: A Secret with username and password, bearerToken, or identity and known_hosts.
                  required: [name]
                  properties:
                    name: {type: string}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
